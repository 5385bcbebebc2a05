import type { Market } from "../../core/identifiers.ts";
import { scaled } from "../tables/amounts.ts";
import { headText } from "../tables/heads.ts";
import { currencyIn } from "../tables/units.ts";
import { squash } from "../text.ts";
import type { IncomeRow } from "./income-vocabulary.ts";
import { type Found, isFound, type Reading } from "./rows.ts";

type PerShare = Found & { hasUnit: boolean };

export const DIVIDENDS = /dividend|distribution|股息|股利/;
const CENTS = /(?<![a-z])(?:hk|us|rmb)?(?:cents?|fen|sen|pence)\b|¢|仙|(?:人民币|[(\d股美坡\t)])分(?![类配派])/;
const WHOLE_UNITS = /\$|元|dollar|yuan|rmb/;

/** The unit is in the amount, in its label, on a line of units beside it, or in a heading above. */
export function toFigure(row: IncomeRow, headings: IncomeRow[], rows: IncomeRow[]): PerShare {
  const isUnits = (other: IncomeRow): boolean =>
    other.isHeading &&
    (other.label === "" || /^(?:[a-z]{0,9}cents?|rmb|[港美]?[仙元]|人民币[分元]?)*$/.test(other.key));
  const top = rows.slice(0, row.at + 1).find(({ role }) => role === "perShare")?.at ?? row.at;
  const from = rows.slice(0, top).findLastIndex(({ isHeading }) => !isHeading) + 1;
  const above = rows
    .slice(from, row.at)
    .filter((other) => other.isHeading && (other.at >= top || isUnits(other) || CENTS.test(headText(other.text))));
  // A line of units just above the dividends is theirs.
  const next = rows.slice(row.at + 1).find((other) => !isUnits(other));
  const below = DIVIDENDS.test(next?.key ?? "") && above.some(isUnits) ? [] : rows.slice(row.at + 1, row.at + 3);
  const nearby = [
    ...below.slice(0, 1).filter(isUnits),
    ...above.reverse(),
    ...below.filter(({ isHeading, key, text }) => isHeading && /仙|cents?\b/i.test(text) && !DIVIDENDS.test(key)),
  ];
  const texts = [
    row.amount?.printed ?? "",
    row.label,
    row.text,
    ...nearby.map(({ label, text }) => `${label}\t${text}`),
  ].map(headText);
  const unit = texts.find((text) => CENTS.test(text) || WHOLE_UNITS.test(text)) ?? "";
  const heading = headings.find(({ role }) => role === "perShare");
  return {
    value: scaled(row.amount?.decimal ?? "0", CENTS.test(unit) ? -2 : 0),
    page: row.page,
    label: heading && row.role !== "perShare" ? `${heading.label} ${row.label}`.trim() : row.label,
    currency: currencyIn(unit),
    hasUnit: unit !== "",
  };
}

/** No listed company has fewer or more shares than these, so a figure that implies it is misread. */
const SHARES = { fewest: 1e4, most: 2e12 };
/** Hong Kong's issuers mostly print cents. Without a unit, a figure that implies fewer shares than this may be in them. */
const FEWEST_SHARES_WITHOUT_UNIT = 1e8;

export function checked({ hasUnit, ...figure }: PerShare, profit: Reading, market: Market): Reading {
  if (!isFound(profit) || figure.value === 0) return figure;
  const label = squash(figure.label);
  const unsignedLoss =
    profit.value < 0 && figure.value > 0 && /loss|亏损/.test(label) && !/earnings|income|盈利|收益/.test(label);
  const value = unsignedLoss ? -figure.value : figure.value;
  const shares = Math.abs(profit.value / value);
  // Preferred dividends can turn a profit into a loss a share, but nothing turns a loss into earnings.
  if ((profit.value < 0 && value > 0) || shares < SHARES.fewest || shares > SHARES.most) {
    return {
      reason: "Earnings per share do not fit the profit attributable, so a row may be misread.",
      page: figure.page,
    };
  }
  if (market === "HK" && !hasUnit && shares < FEWEST_SHARES_WITHOUT_UNIT)
    return { reason: "It is not clear whether earnings per share are in cents.", page: figure.page };
  return { ...figure, value };
}
