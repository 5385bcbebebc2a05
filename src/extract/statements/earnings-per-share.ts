import type { Market } from "../../core/identifiers.ts";
import { anywhere, squash } from "../text.ts";
import { INCOME_VOCABULARY, type IncomeRow } from "./income-vocabulary.ts";
import { checked, DIVIDENDS, toFigure } from "./per-share-unit.ts";
import { type Reading, withRole } from "./rows.ts";

interface Candidate {
  row: IncomeRow;
  /** The headings over it, nearest first. */
  headings: IncomeRow[];
}

const SHARE_COUNT = anywhere("weighted|average.*shares|number of|shares (?:used|outstanding)|加权|股数|股份数");
const PER_RECEIPT = anywhere("per (?:equivalent)? ad[sr]|per american|depositary|存托");
const NOT_EARNINGS = anywhere(DIVIDENDS.source, PER_RECEIPT.source);
/** Said in brackets as often as not, so it is looked for in the whole label. */
const OWN_MEASURE = anywhere(
  "non-? gaap|^adjusted|underlying|core (?:earn|prof)|excluding|扣除非|不包括|撇除|基础[溢盈]利|核心",
);
const EARNINGS = /^(?:net)?(?:earnings|income|loss|profit|eps)|^每股(?:收益|盈利|亏损)/;
const BASIC = /basic|基本/;
const DILUTED = /dilut|稀释|摊薄/;
const PARTIAL = INCOME_VOCABULARY.partOfOperations;

/** The rows of per-share figures. "Basic" alone means earnings or a share count, by the heading over it. */
function perShareRows(rows: IncomeRow[]): Candidate[] {
  const found: Candidate[] = [];
  let group: IncomeRow[] = [];
  let subheading: IncomeRow[] = [];
  for (const row of rows) {
    const named = row.role === "perShare" || SHARE_COUNT.test(row.key);
    if (row.isHeading && named) {
      const wrapped = group[0]?.at === row.at - 1 && !BASIC.test(row.key) && SHARE_COUNT.test(group[0].key);
      [group, subheading] = [wrapped ? [row, ...group] : [row], []];
    } else if (row.isHeading) {
      if (row.role === "comprehensive") group = [];
      if (row.key || OWN_MEASURE.test(squash(row.label)))
        subheading = subheading[0]?.at === row.at - 1 ? [row, ...subheading] : [row];
    } else if (named || group.length > 0) {
      const selfContained = row.role === "perShare" && (BASIC.test(row.key) || DILUTED.test(row.key));
      const inherited = row.role === "perShare" && group.some(({ key }) => SHARE_COUNT.test(key)) ? [] : group;
      const headings = selfContained
        ? group.filter(({ key }) => PER_RECEIPT.test(key) && !/per[a-z]*share.*per/.test(key))
        : [...subheading, ...inherited];
      const keys = [row, ...headings].map(({ key }) => key);
      const ownMeasure = [row, ...headings].some(({ label }) => OWN_MEASURE.test(squash(label)));
      if (!ownMeasure && !keys.some((key) => SHARE_COUNT.test(key) || NOT_EARNINGS.test(key)))
        found.push({ row, headings });
    }
  }
  return found;
}

/** The nearest label to say "basic" or "diluted" decides. */
function dilution({ row, headings }: Candidate): "basic" | "diluted" | undefined {
  const text = [row, ...headings]
    .map(({ label }) => squash(label))
    .find((label) => BASIC.test(label) || DILUTED.test(label));
  return text === undefined ? undefined : BASIC.test(text) ? "basic" : "diluted";
}

function isPartial({ row, headings }: Candidate): boolean {
  const texts = [row, ...(/^(?:net|total)/.test(row.key) ? [] : headings)].map(({ key }) => key);
  return PARTIAL.test(texts.find((key) => /continu|持续|终止/.test(key)) ?? "");
}

export function readEarningsPerShare(rows: IncomeRow[], profit: Reading, currency: string, market: Market): Reading {
  const all = perShareRows(rows).filter(({ row }) => row.amount?.decimal !== undefined);
  const named = all.filter((candidate) => dilution(candidate) === "basic");
  // Beside "assuming dilution", the basic figure often goes without the word.
  const plain = all.filter((candidate) => !dilution(candidate) && EARNINGS.test(candidate.row.key));
  const basic = named.length > 0 ? named : plain;
  const discontinued = withRole(rows, "partOfOperations", "perShare").some(
    ({ key, value }) => value !== 0 && /discontinued|终止/.test(key),
  );
  const totals = basic.filter((candidate) => !isPartial(candidate));
  const figures = (totals.length > 0 || discontinued ? totals : basic).map(({ row, headings }) =>
    toFigure(row, headings, rows),
  );
  const inCurrency = figures.filter((figure) => (figure.currency ?? currency) === currency);
  const [first, ...others] = inCurrency.length > 0 ? inCurrency : figures;
  const page = rows.find(({ role }) => role === "perShare")?.page;
  if (!first)
    return {
      reason: "The income statement gives no basic earnings per share for the whole of this period's profit.",
      page,
    };
  if (others.some(({ value }) => value !== first.value)) {
    return {
      reason: "The income statement gives several basic earnings per share, as for different classes of share.",
      page,
    };
  }
  return checked(first, profit, market);
}
