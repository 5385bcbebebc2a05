import { type Conventions, settleCurrency } from "./conventions.ts";
import { headText } from "./heads.ts";
import { type Amount, isYear } from "./numbers.ts";
import { firstStated, readStatedUnit, type StatedUnit } from "./scales.ts";
import type { BodyRow } from "./sections.ts";
import { currencyIn } from "./units.ts";

export interface Unit {
  unit?: string;
  exponent?: number;
}

/** What a row or a column measures. `other` is anything that is known not to be money. */
type Measure = "money" | "per-share" | "shares" | "percent" | "other";

const PER_SHARE =
  /\bper[ -](?:[\w-]+ ){0,4}(?:share|ads|unit)\b|\beps\b|每股|元\/股|(?:exercise|share|stock|purchase) price$|(?:exercise|option|average) price|grant[ -]date fair value|price paid|行使价/;
/** "Common stock, $0.01 par value per share" and "Dividends ($0.25 per share)" are amounts of money. */
const QUOTES_A_PRICE = /(?:\$|rmb) ?\d*\.?\d|\d ?(?:cents|港?仙|港?元)|par value|面值/;
const SHARES =
  /^(?:\W*(?:basic|diluted|total|common|ordinary|preferred|weighted|average|and|of|number|class [a-c]|dilutive|potential)\b)*\W*shares\b(?! (?:issued (?:for|under|in|on|upon)|held|re?purchased|withheld|to be))|^denominator|\bnumbers? of (?:[\w-]+ ){0,4}(?:shares|options|units|awards|rsus|warrants)|\b(?:weighted|average)\b.*\bshares\b|\bshares? (?:outstanding|used|count)|\(in shares\)|股数|股份数|股票数|持股数|普通股.{0,6}(?:数目|平均数)|\([万千]?股\)|^[万千]?股$/;
const PERCENT =
  /\(%\)|^%|%$|% of|\bpercent(?:age)?\b(?! of completion)|比例|比重|占比|百分比|增减幅度|(?:利|税|益|长|债|报|动|成|有|用)率(?:\(|$)|同比增减$|[期年末]增减$/;
const NOT_MONEY =
  /\bnumber of\b|\bratio\b|\bheadcount\b|^(?:total |full-time )?(?:employees|stores|units|members(?:hips)?|subscribers)$|\b(?:in|\() ?(?:years|months|days)\b|\b(?:useful|remaining|contractual|average|expected) (?:\w+ )?(?:life|lives|term)\b|\bsquare f|\bdays (?:sales|payable|in)|turnover days|数量|人数|数目|天数|比率|倍数|周转率|年限|[产销存]量|汇率|\((?:人|个|家|件|吨|万吨|天|次|倍|年|月|台|平方米)\)/;
const CENTS = /\bcents?\b|¢|\b[fs]en\b|pence|仙|人民币分|\(分\)|^分$|坡分|美分|^p$/;
const MONEY_WORDS =
  /revenue|sales|income|expense|cost|assets|liabilit|cash|profit|loss|tax|debt|equity|balance|earnings|payable|receivable|amorti|deprecia|fair value|loans|deposits|securities|investments|borrowings|款|券|投资|收入|成本|费用|资产|负债|现金|利润|余额|金额|发生额|价值|[本上]期数|期[末初]数/i;

const numbersOf = (cells: (Amount | undefined)[]): Amount[] =>
  cells.filter((cell): cell is Amount => cell?.decimal !== undefined);
const isPercent = ({ suffix }: Amount): boolean => suffix === "%";
const isMoneySigned = ({ currencySign }: Amount): boolean => currencySign !== undefined;
/** No price of a share is printed as 12,345 without decimals. */
const couldBePrice = ({ decimal = "" }: Amount): boolean => decimal.includes(".") || Math.abs(Number(decimal)) < 1000;
const hasCents = ({ decimal = "" }: Amount): boolean => /\.\d\d/.test(decimal);
const MEASURE_SUFFIX = /^(?:bps?|p?pts?\.?|pp|x|years?|days|times|[个個]百分[点點]|[倍天])$/;

/** What a head or a label says is measured, as far as its numbers bear it out. */
function measureIn(text: string, numbers: Amount[]): Measure | undefined {
  const hasSign = numbers.some(isMoneySigned);
  const sharesFirst =
    SHARES.test(text) &&
    !hasSign &&
    !/^(?:net |basic |diluted )*(?:income|earnings|loss)|price|fair value|amount/.test(text);
  // "Class B: 1,186 and 1,205 shares outstanding" is the money paid for them.
  if (sharesFirst && !/\d (?:million )?shares|par value|\d,\d{3}/.test(text)) return "shares";
  if (PER_SHARE.test(text) && numbers.every(couldBePrice)) {
    if (!QUOTES_A_PRICE.test(text) || (numbers.every(hasCents) && !/par value|面值/.test(text))) return "per-share";
  }
  if (hasSign) return undefined;
  if (PERCENT.test(text) && numbers.every(({ decimal, suffix }) => suffix || Math.abs(Number(decimal)) < 10_000))
    return "percent";
  return NOT_MONEY.test(text) ? "other" : undefined;
}

function measureOfColumn(head: string, numbers: Amount[], inMixedRows: Amount[]): Measure | undefined {
  if (numbers.length > 0 && numbers.every(isYear)) return "other";
  const hasAmounts = numbers.some(
    (number) => isMoneySigned(number) || (!number.suffix && Math.abs(Number(number.decimal)) >= 10_000),
  );
  if (inMixedRows.some(isPercent) && !hasAmounts) return "percent";
  if (numbers.length > 0 && numbers.every(({ suffix }) => MEASURE_SUFFIX.test(suffix ?? ""))) return "other";
  if (
    /(?:^| )(?:shares|units|options|rsus)(?: outstanding| issued)?(?: \(.*\))?$/.test(head) &&
    !numbers.some(isMoneySigned)
  )
    return "shares";
  return measureIn(head, numbers);
}

function measureOfRow(row: BodyRow, label: string, numbers: Amount[]): Measure | undefined {
  if (numbers.length > 0 && numbers.every(isPercent)) return "percent";
  if (numbers.some(({ suffix }) => MEASURE_SUFFIX.test(suffix ?? ""))) return "other";
  if (numbers.some(({ suffix }) => suffix === "股")) return "shares";
  const own = measureIn(label, numbers);
  if (own) return own;
  if (numbers.some(({ suffix }) => CENTS.test(suffix ?? ""))) return "per-share";
  for (const heading of [...(row.unitHeads ?? []).slice(0, 1), ...row.headings.toReversed()]) {
    const text = headText(heading);
    const measure = CENTS.test(text) && numbers.every(couldBePrice) ? "per-share" : measureIn(text, numbers);
    // Under "Earnings per share" may also stand the profit and the shares that it is worked out from.
    const isWhole = numbers.every(({ decimal }) => !decimal?.includes("."));
    if (measure === "per-share" && isWhole && !/basic|diluted|基本|摊薄|稀释/.test(label)) continue;
    if (measure) return measure;
    if (PER_SHARE.test(text) && /^\W*(?:basic|diluted)\W*$/.test(label)) return "other";
  }
  return undefined;
}

function measuresOfRows(
  rows: BodyRow[],
  labels: string[],
  numbersByRow: Amount[][],
  parts: (number[] | undefined)[],
): (Measure | undefined)[] {
  // A table of rates prints the percent sign only in its first and last rows.
  let inRates = false;
  const measures = rows.map((row, index) => {
    const [label, numbers] = [labels[index], numbersByRow[index]] as [string, Amount[]];
    const opensRates =
      index === 0 || row.headings.at(-1) !== rows[index - 1]?.headings.at(-1) || /statutory/.test(label);
    if (numbers.some(isMoneySigned) || numbers.some(({ printed }) => printed.includes(","))) inRates = false;
    else if (opensRates && numbers.length > 0) inRates = numbers.some(isPercent);
    return measureOfRow(row, label, numbers) ?? (inRates ? "percent" : undefined);
  });
  // Rows that add up measure the same thing.
  for (const [total, own = []] of [...parts.entries()].reverse()) {
    const group = [total, ...own];
    const isSigned = group.some((index) => numbersByRow[index]?.some(isMoneySigned));
    const measure = measures[total] ?? (isSigned ? undefined : measures[own[0] ?? total]);
    if (measure === "per-share" || !isSigned) for (const index of group) measures[index] ??= measure;
  }
  return measures;
}

const COUNT_SCALES: [RegExp, number][] = [
  [/百万股|in millions|\(millions|million$/, 6],
  [/万股/, 4],
  [/千股|in thousands|\(thousands|'000/, 3],
  [/\(股\)|^股$|单位:股|in shares\)/, 0],
];
const countScaleIn = (text: string): number | undefined => COUNT_SCALES.find(([pattern]) => pattern.test(text))?.[1];

const keyOf = ({ unit, exponent }: Unit): string => `${unit} ${exponent ?? 0}`;
const withScale = (unit: string | undefined, exponent: number | undefined): Unit =>
  unit === undefined || exponent === undefined || Number.isNaN(exponent)
    ? {}
    : exponent === 0
      ? { unit }
      : { unit, exponent };

export interface UnitEvidence {
  /** Each column's head, folded. */
  heads: string[];
  rows: BodyRow[];
  parts: (number[] | undefined)[];
  /** What the table's own heading says. */
  stated: StatedUnit;
  /** What is said for all tables, or for the statements around this one. */
  standing: StatedUnit;
  title: string;
}

/** The unit of every cell that has a number. */
function unitsOfCells(
  { heads, rows, parts, stated, standing, title }: UnitEvidence,
  conventions: Conventions,
): { cells: (Unit | undefined)[][]; measures: (Measure | undefined)[] } {
  const isMixed = rows.map(({ cells }) => numbersOf(cells).some(({ suffix }) => !suffix));
  const measures = heads.map((head, at) =>
    measureOfColumn(
      head,
      numbersOf(rows.map(({ cells }) => cells[at])),
      numbersOf(rows.map(({ cells }, row) => (isMixed[row] ? cells[at] : undefined))),
    ),
  );
  const columnUnits = heads.map((head, at) => (measures[at] ? { currency: currencyIn(head) } : readStatedUnit(head)));
  const signed = rows.flatMap(({ cells }) => numbersOf(cells)).find(isMoneySigned)?.currencySign;
  const bySign: StatedUnit = { currency: signed && (currencyIn(signed) ?? readStatedUnit(signed).currency) };
  const looksLikeMoney =
    MONEY_WORDS.test(title) ||
    heads.some((head) => MONEY_WORDS.test(head)) ||
    rows.some(({ label }) => MONEY_WORDS.test(label));
  const isOfShares = !signed && !stated.currency && stated.exponent === undefined && stated.shareExponent !== undefined;

  const labels = rows.map(({ label }) => headText(label));
  const ownNumbers = rows.map((row) => numbersOf(row.cells.filter((_, at) => !measures[at])));
  const rowMeasures = measuresOfRows(rows, labels, ownNumbers, parts);
  const isOfWholeNumbers = ownNumbers
    .flat()
    .some(({ printed, decimal }) => printed.includes(",") && !/\.\d\d/.test(decimal ?? ""));
  const scale = firstStated([...columnUnits, stated, standing]).exponent;
  const cells = rows.map((row, index) => {
    const label = labels[index] as string;
    let rowMeasure = rowMeasures[index];
    const bracket = /\([^()]*\)$/.exec(label)?.[0] ?? "";
    const nearby = [
      bracket,
      ...(row.unitHeads ?? []).slice(0, 1),
      ...row.headings.toReversed().map((heading) => /[(（][^()]*[)）]$/.exec(heading)?.[0] ?? ""),
    ];
    const rowUnit = firstStated(
      nearby.map((text) => (/\d[.,]?\d*[1-9]|\$ ?[1-9]/.test(text) ? {} : readStatedUnit(text))),
    );
    const numbers = ownNumbers[index] as Amount[];
    // "Connections ('000)" in a table of millions of dollars counts something else.
    if (rowUnit.exponent && !rowUnit.currency && scale && scale !== rowUnit.exponent && !numbers.some(isMoneySigned))
      rowMeasure ??= "other";
    // Among whole thousands or millions, a number with cents is a price or a ratio.
    if (scale && isOfWholeNumbers && numbers.length > 0 && numbers.every(hasCents))
      rowMeasure ??= rowMeasures[index - 1] === "per-share" ? "per-share" : "other";
    rowMeasures[index] = rowMeasure;
    const around = headText([label, ...(row.unitHeads ?? []), ...row.headings].join(" "));
    return row.cells.map((amount, at): Unit | undefined => {
      if (amount?.decimal === undefined) return undefined;
      const head = heads[at] as string;
      const { suffix = "", currencySign } = amount;
      if (suffix === "%") return { unit: "%" };
      if (MEASURE_SUFFIX.test(suffix)) return { unit: suffix };
      const measure = measures[at] ?? rowMeasure ?? (isOfShares ? "shares" : "money");
      if (measure === "percent") return { unit: "%" };
      if (measure === "other") return {};
      if (measure === "shares") {
        const own = countScaleIn(measures[at] ? head : around) ?? stated.shareExponent ?? countScaleIn(headText(title));
        const unscaled =
          !conventions.namesScale || (conventions.market !== "US" && /number of|数/.test(head + around) && measures[at])
            ? 0
            : undefined;
        return withScale(
          "shares",
          own ?? (stated.exponent === undefined ? standing.shareExponent : undefined) ?? unscaled,
        );
      }
      const ownUnit = currencySign || suffix ? readStatedUnit(`${currencySign ?? ""} ${suffix}`.trim()) : {};
      if (!/illion|[万萬亿億千元]/.test(suffix)) ownUnit.exponent = undefined;
      const columnUnit = columnUnits[at] as StatedUnit;
      const unit = firstStated([ownUnit, rowUnit, columnUnit, stated, bySign, standing]);
      if (measure === "per-share") {
        const words = `${suffix} ${measures[at] ? head : around}`;
        const currency =
          (currencySign ? currencyIn(currencySign) : undefined) ??
          currencyIn(words) ??
          settleCurrency(unit.currency, conventions);
        const inCents =
          CENTS.test(suffix) || currencySign?.endsWith("¢") || (!currencySign?.endsWith("$") && CENTS.test(words));
        return withScale(currency && `${currency}/share`, inCents ? -2 : 0);
      }
      const isOwnCurrency = firstStated([ownUnit, rowUnit, columnUnit, stated, bySign]).currency !== undefined;
      if (!isOwnCurrency && !looksLikeMoney) return {};
      return withScale(settleCurrency(unit.currency, conventions), unit.exponent);
    });
  });
  return { cells, measures };
}

function commonest(units: (Unit | undefined)[]): Unit | undefined {
  const counts = new Map<string, number>();
  let best: Unit | undefined;
  for (const unit of units) {
    if (!unit) continue;
    counts.set(keyOf(unit), (counts.get(keyOf(unit)) ?? 0) + 1);
    if (!best || (counts.get(keyOf(unit)) ?? 0) > (counts.get(keyOf(best)) ?? 0)) best = unit;
  }
  return best;
}

export interface TableUnits {
  columns: Unit[];
  rows: Unit[];
  /** Whether a cell's own unit is the one that its column or row gives it. */
  fits(row: number, column: number): boolean;
}

/** Gives units to rows, and to the columns that measure something else than their rows do. */
export function readUnits(evidence: UnitEvidence, conventions: Conventions): TableUnits {
  const { cells, measures } = unitsOfCells(evidence, conventions);
  const byColumn = measures.map((measure, at) =>
    measure === "percent" ? { unit: "%" } : commonest(cells.map((row) => row[at])),
  );
  const usual = commonest(byColumn.filter((_, at) => !measures[at]));
  const differs = (at: number): boolean =>
    cells.some(
      (row) =>
        row[at] &&
        row.some(
          (other, index) =>
            other &&
            !measures[index] &&
            keyOf(byColumn[index] ?? {}) === keyOf(usual ?? {}) &&
            keyOf(other) !== keyOf(row[at] as Unit),
        ),
    );
  let standsApart = byColumn.map(
    (unit, at) =>
      unit !== undefined && (measures[at] !== undefined || (keyOf(unit) !== keyOf(usual ?? {}) && differs(at))),
  );
  // A column with no unit would take its rows', so then the other columns carry theirs.
  if (byColumn.some((unit, at) => standsApart[at] && !unit?.unit)) standsApart = byColumn.map(() => true);
  const columns = byColumn.map((unit, at) => (standsApart[at] ? (unit ?? {}) : {}));
  const rows = cells.map((row) => {
    const own = commonest(row.filter((_, at) => !standsApart[at]));
    return own ?? (row.some(Boolean) || standsApart.every(Boolean) ? {} : (usual ?? {}));
  });
  const fits = (row: number, column: number): boolean => {
    const given = columns[column]?.unit ? columns[column] : rows[row];
    return !given?.unit || keyOf(given) === keyOf(cells[row]?.[column] ?? {});
  };
  return { columns, rows, fits };
}
