import { type Conventions, settleCurrency } from "./conventions.ts";
import { currencyIn } from "./currencies.ts";
import { headText } from "./head-text.ts";
import {
  CENTS,
  hasCents,
  hasDecimals,
  isGrouped,
  isMoneySigned,
  MEASURE_SUFFIX,
  type Measure,
  MONEY_WORDS,
  measureByPrint,
  measureOfColumn,
  measuresOfRows,
  numbersOf,
} from "./measures.ts";
import type { Amount } from "./numbers.ts";
import { unitOfAmount, unitOfHead, unitOfRow } from "./printed-units.ts";
import { firstStated, readStatedUnit, type StatedUnit } from "./scales.ts";
import type { BodyRow } from "./sections.ts";

/** Empty when the unit or its scale is not certain. */
export interface Unit {
  unit?: string;
  exponent?: number;
}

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

const ABOUT_SHARES =
  /\b(?:shares|(?<!per[ -](?:\w+ )?)share (?:information|data|activity)|stock options|stock units|rsus?|warrants|dilutive)\b/i;
const ABOUT_THEIR_VALUE = /expense|\bcosts?\b|value|amount|dollar|income|earnings|statement/i;
/** Few companies have more. Under "(in thousands)", a row of 138,848,177 shares is more likely a whole count. */
const MAX_SHARES_IN_SCALE_OF_MONEY = 3e10;
/** The scale of a count of shares, as a head or a label prints it. */
const COUNT_SCALES: [RegExp, number][] = [
  [/(?:\bin |\()billion/, 9],
  [/百万股|(?:\bin |\()million|(?<!\d )million$/, 6],
  [/万股/, 4],
  [/[千仟]股|(?:\bin |\()(?:thousand|000(?![\d,]))|'000|\b000'?s\b/, 3],
  [/\(股\)|(?:^| )股$|单位:股|in shares\)/, 0],
];
const countScaleIn = (text: string): number | undefined => COUNT_SCALES.find(([pattern]) => pattern.test(text))?.[1];

const withScale = (unit: string | undefined, exponent: number | undefined): Unit =>
  unit === undefined || exponent === undefined || Number.isNaN(exponent)
    ? {}
    : exponent === 0
      ? { unit }
      : { unit, exponent };

/** `words` are the head or the label that says the cell is a count of shares. */
function unitOfShares(
  words: string,
  { stated, standing, title }: UnitEvidence,
  { namesScale, market }: Conventions,
): Unit {
  const printed = countScaleIn(words) ?? stated.shareExponent ?? countScaleIn(headText(title));
  const forAll = stated.exponent === undefined ? standing.shareExponent : undefined;
  // Outside the US a count is whole unless it says otherwise, whatever scale the money beside it has.
  const isWhole = !namesScale || (market !== "US" && /number of|数/.test(words));
  return withScale("shares", printed ?? forAll ?? (isWhole ? 0 : undefined));
}

function unitPerShare(
  { currencySign = "", suffix = "" }: Amount,
  words: string,
  tableCurrency: string | undefined,
): Unit {
  const currency = currencyIn(currencySign) ?? currencyIn(`${suffix} ${words}`) ?? tableCurrency;
  const inCents =
    CENTS.test(suffix) || currencySign.endsWith("¢") || (!currencySign.endsWith("$") && CENTS.test(words));
  return withScale(currency && `${currency}/share`, inCents ? -2 : 0);
}

/** The unit of every cell that has a number, and what each column measures when it is not what its rows do. */
export function unitsOfCells(
  evidence: UnitEvidence,
  conventions: Conventions,
): { cells: (Unit | undefined)[][]; measures: (Measure | undefined)[] } {
  const { heads, rows, parts, stated, standing, title } = evidence;
  const mixedRows = rows.filter(({ cells }) => cells.some((cell) => cell?.decimal && !cell.suffix));
  const numbersIn = (among: BodyRow[], at: number): Amount[] => numbersOf(among.map(({ cells }) => cells[at]));
  const measures = heads.map(
    (head, at) =>
      measureOfColumn(head, numbersIn(rows, at), numbersIn(mixedRows, at)) ??
      (readStatedUnit(head).exponent === undefined ? measureByPrint(head, rows, at) : undefined),
  );
  const labels = rows.map(({ label }) => headText(label));
  const ownNumbers = rows.map((row) => numbersOf(row.cells.filter((_, at) => !measures[at])));
  const rowMeasures = measuresOfRows(rows, labels, ownNumbers, parts);

  const signed = rows
    .find(({ cells }) => cells.some((cell) => cell?.currencySign))
    ?.cells.find((cell) => cell?.currencySign);
  const bySign: StatedUnit = { currency: signed && unitOfAmount(signed).currency };
  const printed = heads.map((head, at) => firstStated([unitOfHead(head, measures[at], stated), stated, bySign]));
  // Outside the US a head gives the whole unit, so there "HK$" is not in the thousands of the other tables.
  const byColumn = printed.map((unit) =>
    firstStated([conventions.market === "US" ? unit : { ...unit, isCurrencyAlone: false }, standing]),
  );
  const scale = firstStated(byColumn).exponent;
  const subject = title.split(": ").at(-1) ?? "";
  // A table that prints no currency is taken for money only when it has words for money.
  const looksLikeMoney =
    (conventions.market !== "US" && standing.currency !== undefined) ||
    [title, ...heads, ...labels].some((text) => MONEY_WORDS.test(text));
  // US tables of money print a dollar sign, so one that has none and speaks of shares counts them.
  const speaksOfShares = conventions.market === "US" && ABOUT_SHARES.test(subject) && !ABOUT_THEIR_VALUE.test(subject);
  const isOfShares =
    !signed &&
    !stated.currency &&
    (speaksOfShares || (stated.exponent === undefined && stated.shareExponent !== undefined));
  // Under "(in thousands)", 16,500,000 in a column of shares is more often a whole count than 16.5 billion.
  const sharesScaleOfMoney = Boolean(stated.exponent) && stated.shareExponent === stated.exponent;
  const mayBeWholeCount = measures.map(
    (measure, at) =>
      sharesScaleOfMoney && measure === "shares" && numbersIn(rows, at).some(({ decimal }) => Number(decimal) >= 1e6),
  );
  const isTooManyShares = ({ decimal }: Amount): boolean =>
    Number(decimal) * 10 ** (stated.exponent ?? 0) > MAX_SHARES_IN_SCALE_OF_MONEY;
  const hasShareColumn = measures.includes("shares");
  const isOfWholeNumbers = ownNumbers.some((numbers) =>
    numbers.some((number) => isGrouped(number) && !hasCents(number)),
  );

  const signedNumbers = ownNumbers.flatMap((numbers, index) =>
    rowMeasures[index] ? [] : numbers.filter(isMoneySigned),
  );
  const isMoneyWhole = signedNumbers.length > 0 && !signedNumbers.some(hasDecimals);

  let isAfterCount = false;
  const cells = rows.map((row, index) => {
    const rowUnit = unitOfRow(row);
    // Beside a column of shares, "Shares issued" is what was paid for them.
    if (hasShareColumn && rowMeasures[index] === "shares") rowMeasures[index] = undefined;
    const numbers = ownNumbers[index] as Amount[];
    // Likewise, "Net income and EPS" is per share only in the column that says so.
    if (measures.includes("per-share") && rowMeasures[index] === "per-share" && !numbers.some(hasDecimals))
      rowMeasures[index] = undefined;
    // "Connections ('000)" in a table of millions of dollars counts something else.
    const mayBeCount = signed && ![row.label, ...row.headings].some((text) => MONEY_WORDS.test(text));
    const labelHasScale = mayBeCount && unitOfRow({ ...row, unitHeads: [], headings: [] }).exponent;
    const hasOtherScale = rowUnit.exponent && !rowUnit.currency && (scale ? scale !== rowUnit.exponent : labelHasScale);
    // So do the rows after its subtotal, until a heading, a currency sign or a word for money.
    const goesOnCounting = isAfterCount && row.headings.length === 0 && !MONEY_WORDS.test(row.label);
    isAfterCount = Boolean(hasOtherScale || (signed && goesOnCounting)) && !numbers.some(isMoneySigned);
    if (isAfterCount) rowMeasures[index] ??= "other";
    // Among whole thousands or millions, a number with cents is a price or a ratio.
    const isPrice = scale && !rowUnit.exponent && isOfWholeNumbers && numbers.length > 0 && numbers.every(hasCents);
    if (isPrice) rowMeasures[index] ??= rowMeasures[index - 1] === "per-share" ? "per-share" : "other";
    // Where money is printed whole, "Claims processed 2,336.6" with no sign is something else.
    const isUnlikeMoney =
      isMoneyWhole && mayBeCount && numbers.every((each) => hasDecimals(each) && !isMoneySigned(each));
    if (isUnlikeMoney && numbers.some(({ decimal }) => Math.abs(Number(decimal)) >= 1)) rowMeasures[index] ??= "other";
    const hasOwnUnit = rowUnit.exponent !== undefined || rowUnit.currency !== undefined;

    return row.cells.map((amount, at): Unit | undefined => {
      if (amount?.decimal === undefined) return undefined;
      const { suffix, currencySign } = amount;
      if (suffix && (suffix === "%" || MEASURE_SUFFIX.test(suffix))) return { unit: suffix };
      const measure = measures[at] ?? rowMeasures[index] ?? (isOfShares ? "shares" : "money");
      // A row of growth rates is in percent in the column of amounts per share too.
      const isRateOfPrice = measure === "per-share" && rowMeasures[index] === "percent" && !currencySign;
      if (measure === "percent" || isRateOfPrice) return { unit: "%" };
      if (measure === "other") return {};
      const column = byColumn[at] as StatedUnit;
      const unit = hasOwnUnit || suffix || currencySign ? firstStated([unitOfAmount(amount), rowUnit, column]) : column;
      const currency = settleCurrency(unit.currency, conventions);
      if (measure === "money") {
        const isMoney = looksLikeMoney || printed[at]?.currency || rowUnit.currency || suffix;
        return isMoney ? withScale(currency, unit.exponent) : {};
      }
      const words = measures[at]
        ? (heads[at] as string)
        : headText([row.label, ...(row.unitHeads ?? []), ...row.headings].join(" "));
      const mayBeWhole = measures[at] ? mayBeWholeCount[at] : sharesScaleOfMoney && numbers.some(isTooManyShares);
      if (measure === "shares" && mayBeWhole && countScaleIn(words) === undefined) return {};
      if (measure === "shares") return unitOfShares(`${words} ${heads[at]}`, evidence, conventions);
      // Hong Kong prints cents as often as dollars, so the table's own currency says nothing of an amount a share.
      const mayBeCents =
        conventions.market === "HK" &&
        currency !== "CNY" &&
        !currencySign &&
        !suffix &&
        !/[$元]|dollar|yuan/.test(words) &&
        column.exponent !== 0;
      return unitPerShare(amount, words, mayBeCents && !CENTS.test(words) ? undefined : currency);
    });
  });
  return { cells, measures };
}
