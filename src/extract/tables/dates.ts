import { type Finder, finder } from "./head-text.ts";

export interface MonthDay {
  month: number;
  day?: number;
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH = String.raw`(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?`;
const MONTH_DAY = new RegExp(
  [
    String.raw`(?:(?<!\d)(?<before>\d{1,2})(?:st|nd|rd|th)?[ -]?)?(?<name>${MONTH})(?: ?(?<after>\d{1,2})(?!\d))?`,
    String.raw`(?<month>\d{1,2})月(?<day>\d{1,2})日(?![至到-])`,
    String.raw`(?<=\d{4}[-/.])(?<isoMonth>\d{1,2})[-/.](?<isoDay>\d{1,2})`,
    String.raw`(?<!\d)(?<first>\d{1,2})(?<mark>[/.])(?<second>\d{1,2})(?=[/.]\d{4})`,
  ].join("|"),
);

export const findMonthDays: Finder<MonthDay> = finder(MONTH_DAY, ({ groups = {} }) => {
  const { before, name, after, month, day, isoMonth, isoDay, first, mark, second } = groups;
  if (name) return { month: MONTHS.indexOf(name.slice(0, 3)) + 1, day: Number(before ?? after) || undefined };
  // Only US issuers end a period before the 13th, and they write 9/7/2024 for September.
  const monthFirst = Number(second) > 12 || (mark === "/" && Number(first) <= 12);
  const [numericDay, numericMonth] = monthFirst ? [second, first] : [first, second];
  return { month: Number(month ?? isoMonth ?? numericMonth), day: Number(day ?? isoDay ?? numericDay) };
});

export const findYears: Finder<number> = finder(
  /(?<![\d,.]\d|\d)((?:19|20)\d\d)(\/\d{2,4}(?![\d/]))?(?!\d)/,
  // "2023/24" ends in 2024.
  ([, year, next]) => Number(year) + (next && Number(next.slice(-2)) === (Number(year) + 1) % 100 ? 1 : 0),
);

export function isoDate(year: number, { month, day }: MonthDay): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day ?? 0));
  return day && date.getUTCMonth() === month - 1 ? date.toISOString().slice(0, 10) : undefined;
}

/** The dates written out in full in a text that `headText` has folded. */
export function fullDates(text: string): string[] {
  const years = findYears(text);
  return findMonthDays(text).flatMap(({ value, from, to }) => {
    const yearFirst = /^\d+[月/.-]\d+日?$/.test(text.slice(from, to)) && years.find((year) => from - year.to === 1);
    const year = yearFirst || years.find((year) => year.from >= to && year.from - to <= 2);
    return (year && isoDate(year.value, value)) || [];
  });
}

const LENGTHS: [months: number, pattern: string][] = [
  [
    9,
    "nine[ -]months?|9[ -]months?|(?:3[4-9]|40)[ -]weeks?|(?:thirty[ -]\\w+|forty) weeks|three (?:fiscal )?quarters|前三季度|9个月|1[-至~]9月",
  ],
  [
    6,
    "six[ -]months?|6[ -]months?|2[4-8][ -]weeks?|twenty[ -]\\w+ weeks|two (?:fiscal )?quarters|half[ -]year|first half|半年|6个月|1[-至~]6月",
  ],
  [
    3,
    "three[ -]months?|3[ -]months?|1[2-7][ -]weeks?|(?:twelve|(?:thir|four|six)teen) weeks|quarters? end|^quarters?$|^q[1-4]\\b|quarter[ -]to[ -]date|(?:first|second|third|fourth) quarter(?!ly)|第[一二三四]季度(?!报告)|3个月|(?:1[-至~]3|4[-至~]6|7[-至~]9|10[-至~]12)月",
  ],
  [
    12,
    "twelve[ -]months?|four (?:fiscal )?quarters|12[ -]months?|5[23][ -]weeks?|years? end|12个月|1[-至~]12月|止年度",
  ],
  [0, "year[ -]to[ -]date|年初[至到]"],
  [-1, "period from|(?:one|two|four|five|seven|eight|ten|eleven|\\w+teen) months"],
];
const LENGTH = new RegExp(
  `(?<![a-z]|\\d(?=\\d))(?:${LENGTHS.map(([, pattern]) => `(${pattern})`).join("|")})(?!度?报告)`,
);

/** A period's length in months, 0 for "year to date", or -1 for a length that no report type has. */
export const findLengths: Finder<number> = finder(LENGTH, (match) => LENGTHS[match.slice(1).findIndex(Boolean)]?.[0]);
