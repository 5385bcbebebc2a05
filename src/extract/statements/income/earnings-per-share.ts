import type { Market } from "../../../core/identifiers.ts";
import { anywhere, squash } from "../../text.ts";
import { type Found, isFound, isPerShareUnit, isUnreadable, type Reading, read, withRole } from "../rows.ts";
import { INCOME_VOCABULARY, INVERTED, type IncomeRow, namesOnlyLoss } from "./vocabulary.ts";

interface Candidate {
  row: IncomeRow;
  /** The headings over it, nearest first. */
  headings: IncomeRow[];
}

const SHARE_COUNT = anywhere("weighted|average.*shares|number of|shares (?:used|outstanding)|加权|股数|股份数");
const PER_RECEIPT = anywhere("per (?:equivalent)? ad[sr]|per american|depositary|存托");
const NOT_EARNINGS = anywhere("dividend|distribution|股息|股利", PER_RECEIPT.source);
/** Said in brackets as often as not, so it is looked for in the whole label. */
const OWN_MEASURE = anywhere(
  "non-? gaap|^adjusted|underlying|core (?:earn|prof)|excluding|扣除非|不包括|撇除|基础[溢盈]利|核心",
);
/** "Earnings per share", "Net income", 每股盈利. */
const EARNINGS = /^(?:net)?(?:earnings|income|loss|profit|eps)|^每股(?:收益|盈利|亏损)/;
const BASIC = /basic|基本/;
const DILUTED = /dilut|稀释|摊薄/;
const WORDS = { basic_eps: BASIC, diluted_eps: DILUTED };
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
    } else if (named || group.length > 0 || isPerShareUnit(row.unit)) {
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

/** A table's section has lost the colon that its heading is printed with. */
function asPrinted({ label, text }: { label: string; text: string }): string {
  return [`${label}:`, `${label}：`].find((withColon) => text.includes(withColon)) ?? label;
}

/** The nearest label to say "basic" or "diluted", which decides what the row is. It may say both. */
function dilutionOf({ row, headings }: Candidate): string | undefined {
  return [row, ...headings].map(({ label }) => squash(label)).find((label) => BASIC.test(label) || DILUTED.test(label));
}

function isPartial({ row, headings }: Candidate): boolean {
  const texts = [row, ...(/^(?:net|total)/.test(row.key) ? [] : headings)].map(({ key }) => key);
  return PARTIAL.test(texts.find((key) => /continu|持续|终止/.test(key)) ?? "");
}

/** No listed company has fewer or more shares than these, so a figure that implies it is misread. */
const MIN_SHARES = 1e4;
const MAX_SHARES = 2e12;
/** Hong Kong's issuers mostly print cents. Without a unit, a figure that implies fewer shares than this may be in them. */
const MIN_SHARES_WITHOUT_UNIT = 1e8;
/** "HK$", "cents", 港仙, 人民币元. */
const NAMES_UNIT = /\$|¢|cent|[fs]en\b|pence|dollar|yuan|rmb|[元仙分]/i;

function toFigure({ row, headings }: Candidate): Found | undefined {
  const { cell, unit } = row;
  if (!cell || !isPerShareUnit(unit)) return undefined;
  const heading = headings.find(({ role }) => role === "perShare");
  const label = heading && row.role !== "perShare" ? `${asPrinted(heading)} ${row.label}`.trim() : row.label;
  // "Net loss per share 0.71" is printed without brackets as often as "Net loss" is.
  const isUnsignedLoss = cell.value > 0 && !row.isEverNegative && namesOnlyLoss(squash(label)) && !/号填列/.test(label);
  return { ...cell, value: isUnsignedLoss ? -cell.value : cell.value, label, currency: unit.slice(0, 3) };
}

/** Withholds a figure that the profit contradicts. */
function checkAgainstProfit(figure: Found, profit: Reading, mayBeCents: boolean): Reading {
  const hasSignOfProfit = isFound(profit) && profit.value * figure.value >= 0;
  if (INVERTED.test(figure.label) && !hasSignOfProfit) {
    return { reason: `It is not clear whether "${figure.label}" prints a loss as positive.`, page: figure.page };
  }
  if (!isFound(profit) || figure.value === 0) return figure;
  const shares = Math.abs(profit.value / figure.value);
  // Preferred dividends can turn a profit into a loss a share, but nothing turns a loss into earnings.
  if ((profit.value < 0 && figure.value > 0) || shares < MIN_SHARES || shares > MAX_SHARES) {
    return {
      reason: "Earnings per share do not fit the profit attributable, so a row may be misread.",
      page: figure.page,
    };
  }
  if (mayBeCents && shares < MIN_SHARES_WITHOUT_UNIT) {
    return { reason: "It is not clear whether earnings per share are in cents.", page: figure.page };
  }
  return figure;
}

export function readEarningsPerShare(
  metric: keyof typeof WORDS,
  rows: IncomeRow[],
  profit: Reading,
  market: Market,
): Reading {
  const all = perShareRows(rows).filter(({ row }) => row.cell || isUnreadable(row));
  const named = all.filter((candidate) => WORDS[metric].test(dilutionOf(candidate) ?? ""));
  // Beside "assuming dilution", the basic figure often goes without the word.
  const plain = all.filter((candidate) => !dilutionOf(candidate) && EARNINGS.test(candidate.row.key));
  const ofKind = named.length > 0 || metric === "diluted_eps" ? named : plain;
  const hasDiscontinued = withRole(rows, "partOfOperations", "perShare").some(
    ({ key, value }) => value !== 0 && /discontinued|终止/.test(key),
  );
  const totals = ofKind.filter((candidate) => !isPartial(candidate));
  const candidates = totals.length > 0 || hasDiscontinued ? totals : ofKind;
  const figures = candidates.flatMap((candidate) => toFigure(candidate) ?? []);
  const inCurrency = figures.filter(({ currency }) => isFound(profit) && currency === profit.currency);
  const [first, ...others] = inCurrency.length > 0 ? inCurrency : figures;
  const firstRow = rows.find(({ role }) => role === "perShare");
  const page = firstRow?.page;
  const name = `${metric === "basic_eps" ? "basic" : "diluted"} earnings per share`;
  if (!first && candidates[0]) return read({ ...candidates[0].row, unit: undefined });
  if (!first) return { reason: `The income statement gives no ${name} for the whole of this period's profit.`, page };
  if (others.some(({ value }) => value !== first.value)) {
    return { reason: `The income statement gives several ${name}, as for different classes of share.`, page };
  }
  const nearby = rows.slice(Math.max(0, (firstRow?.at ?? 0) - 1));
  return checkAgainstProfit(
    first,
    profit,
    market === "HK" && !nearby.some(({ text, label, exponent }) => exponent === -2 || NAMES_UNIT.test(text + label)),
  );
}
