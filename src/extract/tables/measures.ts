import { headText } from "./head-text.ts";
import { type Amount, isYear } from "./numbers.ts";
import type { BodyRow } from "./sections.ts";

/** What a row or a column measures. `other` is anything that is known not to be money. */
export type Measure = "money" | "per-share" | "shares" | "percent" | "other";

/** "Basic earnings per share", "每股收益（元/股）", "Weighted average exercise price". */
const PER_SHARE =
  /\bper[ -](?:[\w-]+ ){0,4}(?:share|ads|unit)\b|\beps\b|每股|元\/股|(?:exercise|share|stock|purchase) price$|(?:exercise|option|average) price|grant[ -]date fair value|price paid|行使价/;
/** "Common stock, $0.01 par value per share" and "Dividends ($0.25 per share)" are amounts of money. */
const QUOTES_A_PRICE = /(?:\$|rmb) ?\d*\.?\d|\d ?(?:cents|港?仙|港?元)|par value|面值/;
/** "Diluted shares", "Number of options", "Weighted-average shares outstanding", "持股数量（股）". */
const SHARES =
  /^(?:\W*(?:basic|diluted|total|common|ordinary|preferred|weighted|average|and|of|number|class [a-c]|dilutive|potential)\b)*\W*shares\b(?! (?:issued (?:for|under|in|on|upon)|held|re?purchased|withheld|to be))|^denominator|\b(?:awards|options|units|rsus|stock) (?:granted|vested|outstanding|excluded)\b|anti-?dilutive|\bnumbers? of (?:[\w-]+ ){0,4}(?:shares|options|units|awards|rsus|warrants)|\b(?:weighted|average)\b.*\bshares\b|\bshares? (?:outstanding|used|count)|\(in shares\)|股数|股份数|股票数|持股数|普通股.{0,6}(?:数目|平均数)|\([万千]?股\)|^[万千]?股$/;
/** "% of revenue", "比例（%）", "毛利率", "本年比上年增减"; but not "Notes at 3.25%". */
const PERCENT =
  /\(%\)|^%|(?<!\d)%(?: ?\(\w\))?$|\brate \d{4}%$|% of|\bpercent(?:age)?\b(?! of completion)|比例|比重|占比|百分比|增减幅度|(?:利|税|益|长|债|报|动|成|有|用)率(?:\(|$)|同比增减$|[期年末]增减$/;
const PERCENT_IN_BRACKETS = /\(%\)$/;
/** "Number of stores", "Useful life (in years)", "研发人员数量（人）". */
const NOT_MONEY =
  /\bnumber of\b|\bratio\b|\(bps\b|\(in basis points|\bheadcount\b|^(?:total |full-time )?(?:employees|stores|units|members(?:hips)?|subscribers)$|\b(?:in|\() ?(?:years|months|days)\b|\b(?:useful|remaining|contractual|average|expected) (?:\w+ )?(?:life|lives|term)\b|\bsquare f|^(?:homes|units|vehicles|tons|tonnes|barrels|cases) (?:delivered|closed|sold|shipped|produced)$|\bdays (?:sales|payable|in)|turnover days|代码|数量|人数|数目|天数|比率|倍数|周转率|年限|[产销存]量|汇率(?!变动)|外币[余金]额|原币|\((?:人|个|家|件|吨|万吨|天|次|倍|年|月|台|平方米)\)/;
/** "门店数（家）", "用户数". */
const CHINESE_COUNT =
  /(?:店|户|客户|用户|会员|网点|员工|家|床位|房间)总?数(?:\(|$)|\([万千]?(?:户|辆|间|张|套|名|人次)\)/;
const THINGS = [
  "stores|shops|outlets|restaurants|warehouses|branches|locations|hotels|rooms|beds|clinics|sites|towers",
  "subscribers|members(?:hips?)?|customers|buyers|sellers|users|connections|passengers|patients|students|visits|employees|staff",
  "(?<!stock |share )units|vehicles|homes|shipments|deliveries",
].join("|");
/** "Paid subscribers at end of period" and "Stores opened", but not "Due to customers". Sales are split by such names too. */
const COUNTED_THINGS = new RegExp(
  `^(?:(?!(?:to|from|for|with|of|by|on|in|at|and) )[\\w.-]+ ){0,4}(?:${THINGS})(?:,? (?:at|as of|excluding|additions|end|beginning|open|closed|added|acquired|sold|shipped|delivered|produced|operated|in (?:operation|service))[\\w ,-]*)?(?: ?\\(.*\\))?$`,
);
export const MONEY_WORDS =
  /revenue|sales|income|expense|cost|assets|liabilit|cash|profit|loss|tax|debt|equity|balance|earnings|payable|receivable|amorti|deprecia|fair value|loans|deposits|securities|investments|borrowings|款|券|投资|收入|成本|费用|资产|负债|现金|利润|余额|金额|发生额|价值|[本上]期数|期[末初]数/i;
/** "Weighted average grant-date fair value" is that of one share, however large it is. */
const AVERAGE_PRICE = /^(?:weighted[ -]+)?average (?:(?:exercise )?price|grant[ -]date fair value)/;
/** "Operating margin 12.5" and "Effective tax rate 21.0" may be printed without their percent sign. */
const USUALLY_A_RATE = /(?:operating|profit|ebitda|ebit) margin$|\b(?:tax|growth|occupancy) rate$|^return on /;
/** The head of a column such as the first of "0.75 – 5.82", whose percent sign stands over the last, or of a ratio. */
const RATES = /^(?:\w+ )?interest rates?$|\bconversion rate\b/;
/** "Effect of dilutive securities" adds to the shares or to the profit, whichever stands above it. */
const DILUTION = /^(?!.*(?:income|profit|loss|earnings|interest)).*dilut/;
/** "HK cents", "RMB fen", "港仙". */
export const CENTS = /\bcents?\b|¢|\b[fs]en\b|pence|仙|人民币分|\(分\)|^分$|坡分|美分|^p$/;

export const numbersOf = (cells: (Amount | undefined)[]): Amount[] =>
  cells.filter((cell): cell is Amount => cell?.decimal !== undefined);
const isPercent = ({ suffix }: Amount): boolean => suffix === "%";
export const isMoneySigned = ({ currencySign }: Amount): boolean => currencySign !== undefined;
/** No price of a share is printed as 12,345 without decimals. */
const couldBePrice = ({ decimal = "" }: Amount): boolean => decimal.includes(".") || Math.abs(Number(decimal)) < 1000;
export const hasDecimals = ({ decimal = "" }: Amount): boolean => decimal.includes(".");
export const isGrouped = ({ printed }: Amount): boolean => printed.includes(",");
export const hasCents = ({ decimal = "" }: Amount): boolean => /\.\d\d/.test(decimal);
/** Printed after a number: "240 bps", "2.5x", "1.4 个百分点". */
export const MEASURE_SUFFIX = /^(?:bps?|p?pts?\.?|pp|x|years?|days|times|[个個]百分[点點]|[倍天])$/;

/** What a head or a label says is measured, as far as its numbers bear it out. */
function measureIn(text: string, numbers: Amount[]): Measure | undefined {
  const hasSign = numbers.some(isMoneySigned);
  const sharesFirst =
    SHARES.test(text) &&
    !hasSign &&
    !/^(?:net |basic |diluted )*(?:income|earnings|loss)|price|fair value|amount/.test(text);
  // "Class B: 1,186 and 1,205 shares outstanding" is the money paid for them.
  if (sharesFirst && !/\d (?:million )?shares|par value|\d,\d{3}/.test(text)) return "shares";
  const isOnlyPerShare =
    /^(?:net )?(?:earnings|income|loss)(?: \(loss\))? per /.test(text) && !/used|comput|calculat|numerator/.test(text);
  if (PER_SHARE.test(text) && (isOnlyPerShare || AVERAGE_PRICE.test(text) || numbers.every(couldBePrice))) {
    if (!QUOTES_A_PRICE.test(text) || (numbers.every(hasCents) && !/par value|面值/.test(text))) return "per-share";
  }
  if (hasSign) return undefined;
  if (PERCENT.test(text) && numbers.every(({ decimal, suffix }) => suffix || Math.abs(Number(decimal)) < 10_000))
    return "percent";
  const isSmall = numbers.every(({ decimal = "" }) => /^-?[1-9]\d?\.\d/.test(decimal));
  return NOT_MONEY.test(text) || CHINESE_COUNT.test(text) || (isSmall && USUALLY_A_RATE.test(text))
    ? "other"
    : undefined;
}

export function measureOfColumn(head: string, numbers: Amount[], inMixedRows: Amount[]): Measure | undefined {
  if (numbers.length > 0 && numbers.every(isYear)) return "other";
  const hasAmounts = numbers.some(
    (number) => isMoneySigned(number) || (!number.suffix && Math.abs(Number(number.decimal)) >= 10_000),
  );
  if (inMixedRows.some(isPercent) && !hasAmounts) return "percent";
  // A change may be of 16,000%.
  if (PERCENT_IN_BRACKETS.test(head) && !MONEY_WORDS.test(head) && !numbers.some(isMoneySigned)) return "percent";
  if (RATES.test(head) && !hasAmounts && numbers.every(hasCents)) return "other";
  if (numbers.length > 0 && numbers.every(({ suffix }) => MEASURE_SUFFIX.test(suffix ?? ""))) return "other";
  if (
    /(?:^| )(?:shares|units|options|rsus)(?: outstanding| issued)?(?: \(.*\))?$/.test(head) &&
    !numbers.some(isMoneySigned)
  )
    return "shares";
  return CENTS.test(head) && numbers.every(couldBePrice) ? "per-share" : measureIn(head, numbers);
}

/**
 * A column that is printed unlike the money in the same rows: with decimals where that is whole, as a change in percent
 * is, or without separators where that has them, as a stock code is.
 */
export function measureByPrint(head: string, rows: BodyRow[], at: number): Measure | undefined {
  const pairs = rows.flatMap(({ cells }) => {
    const [own] = numbersOf([cells[at]]);
    const money = numbersOf(cells).find((other) => other !== own && isGrouped(other));
    return own && money && !own.suffix ? { own, money } : [];
  });
  if (pairs.length === 0 || pairs.some(({ own }) => isMoneySigned(own))) return undefined;
  if (pairs.every(({ own }) => /^\d{5,}$/.test(own.printed))) return "other";
  if (!pairs.every(({ own, money }) => hasDecimals(own) && !isGrouped(own) && !hasDecimals(money))) return undefined;
  return PERCENT.test(head) ? "percent" : "other";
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

/** Numbers with no currency sign, under no word for money, may count the things that their label names. */
function countsThings({ headings }: BodyRow, label: string, numbers: Amount[]): boolean {
  return (
    numbers.length > 0 &&
    !numbers.some(isMoneySigned) &&
    COUNTED_THINGS.test(label) &&
    ![label.replace("(losses)", ""), ...headings].some((text) => MONEY_WORDS.test(text))
  );
}

export function measuresOfRows(
  rows: BodyRow[],
  labels: string[],
  numbersByRow: Amount[][],
  parts: (number[] | undefined)[],
): (Measure | undefined)[] {
  // A table of rates prints the percent sign only in its first and last rows.
  let inRates = false;
  const inSums = new Set(parts.flat());
  const measures = rows.map((row, index) => {
    const [label, numbers] = [labels[index], numbersByRow[index]] as [string, Amount[]];
    const opensRates =
      index === 0 ||
      row.headings.some((heading) => !rows[index - 1]?.headings.includes(heading)) ||
      /statutory/.test(label);
    if (numbers.some(isMoneySigned) || numbers.some(isGrouped)) inRates = false;
    else if (opensRates && numbers.length > 0) inRates = numbers.some(isPercent);
    // A part of a sum measures what its total does: "Physical stores" within net sales.
    const hasSignedPart = parts[index]?.some((part) => numbersByRow[part]?.some(isMoneySigned));
    const isCount = !inSums.has(index) && !hasSignedPart && countsThings(row, label, numbers);
    return measureOfRow(row, label, numbers) ?? (inRates ? "percent" : isCount ? "other" : undefined);
  });
  for (const [index, label] of labels.entries()) {
    const addsShares = measures[index - 1] === "shares" && DILUTION.test(label);
    if (addsShares && !numbersByRow[index]?.some(isMoneySigned)) measures[index] ??= "shares";
  }
  // Rows that add up measure the same thing.
  for (const [total, own = []] of [...parts.entries()].reverse()) {
    const group = [total, ...own];
    const isSigned = group.some((index) => numbersByRow[index]?.some(isMoneySigned));
    const measure = measures[total] ?? (isSigned ? undefined : measures[own[0] ?? total]);
    if (measure === "per-share" || !isSigned) for (const index of group) measures[index] ??= measure;
  }
  // A small unsigned number between two rows of percentages is one too, whose label has lost its sign in wrapping.
  for (const [index, numbers] of numbersByRow.entries()) {
    const isAmongRates = measures[index - 1] === "percent" && measures[index + 1] === "percent";
    const isSmall = numbers.every((number) => !isMoneySigned(number) && Math.abs(Number(number.decimal)) < 100);
    if (isAmongRates && isSmall && !MONEY_WORDS.test(labels[index] as string)) measures[index] ??= "other";
  }
  return measures;
}
