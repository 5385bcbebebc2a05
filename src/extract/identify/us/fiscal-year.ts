import type { Page } from "../../../core/page.ts";
import { closingMonth, ENGLISH_DATE, readDate } from "../dates.ts";
import type { Finding } from "../identity.ts";
import { captures, commonest, tally } from "../text.ts";

/** "fiscal 2024", "FY2024" */
const FISCAL = "(?:fiscal(?: year)? |FY ?)(\\d{4})";
const FISCAL_YEAR = new RegExp(FISCAL, "gi");
/** "Fiscal 2024 was the 53-week period ended February 2, 2025" */
const LABEL_THEN_DATE = new RegExp(
  `${FISCAL}[^.;\\d]{0,50}?(?:\\d\\d[ -]weeks?[a-z ]{0,14})?end(?:ed|ing|s) (?:on )?(${ENGLISH_DATE})`,
  "gi",
);
/** 'February 1, 2025 ("fiscal 2024")' */
const DATE_THEN_LABEL = new RegExp(`(${ENGLISH_DATE}),? \\((?:referred to as |or )?["“]?${FISCAL}`, "gi");
/** Three columns headed 2024, 2023 and 2022. */
const YEAR_HEADINGS = /(?:^|\t)(\d{4})\t(\d{4})\t(\d{4})$/gm;
const YEAR_ENDED = new RegExp(`year ended (${ENGLISH_DATE})`, "gi");
const QUARTER_DAYS = 91.3;
const DAY = 86_400_000;

/** No rule gives the label: a year that ends on 31 January 2025 is 2025 to one retailer and 2024 to another. */
export function annualReportType(end: Date, text: string, pages: Page[]): Finding {
  const { year, month } = closingMonth(end);
  if (month === 12 && end.getFullYear() === year) return { value: `${year}a4` };
  const endYear = end.getFullYear();
  const statedYears = [
    labelOfDate(end, text),
    currentYear(captures(text, FISCAL_YEAR), endYear, 5),
    headingYear(pages, endYear),
  ];
  return chooseYear(statedYears, endYear, month, "a4");
}

export function quarterlyReportType(end: Date, text: string): Finding {
  const [quarter, ...others] = new Set([quarterBySpan(text), quarterByYearEnd(end, text)].filter(Boolean));
  if (!quarter || others.length > 0) return { doubt: "does not make clear which quarter of its fiscal year it covers" };
  const period = ["q1", "h2", "q3"][quarter - 1] as string;
  const { year, month } = closingMonth(end, 3 * (4 - quarter));
  if (month === 12) return { value: `${year}${period}` };
  const ordinal = ["first", "second", "third"][quarter - 1];
  const span = ["three", "six", "nine"][quarter - 1];
  const named = new RegExp(
    `(?:${ordinal} (?:fiscal )?quarter|first ${span} months)(?: of)? (?:fiscal (?:year )?)?(\\d{4})`,
    "gi",
  );
  // A quarter is named by the calendar too, so an issuer's plain "2023" counts only for a year that is mostly 2023.
  const years = [...text.matchAll(named)]
    .filter(([words]) => month <= 2 || /fiscal/i.test(words))
    .map((match) => match[1] ?? "");
  return chooseYear([currentYear(years, year, 2)], year, month, period);
}

/** What issuers call a year that closes in this month. They differ over January and February. */
function usualYear(endYear: number, month: number): number | undefined {
  // A December close reaches here only when a 52-week year runs into the first days of January.
  if (month === 12) return endYear - 1;
  return month >= 3 ? endYear : undefined;
}

/** The fiscal year that the text states, or else the usual one. Statements that disagree leave it in doubt. */
function chooseYear(statedYears: (number | undefined)[], endYear: number, month: number, period: string): Finding {
  const [label, ...others] = new Set(statedYears.filter((year) => year === endYear || year === endYear - 1));
  const year = label ?? usualYear(endYear, month);
  if (year && others.length === 0) return { value: `${year}${period}` };
  return {
    doubt: `does not make clear whether it calls its fiscal year ${endYear - 1} or ${endYear}`,
    between: [`${endYear - 1}${period}`, `${endYear}${period}`],
  };
}

/** From sentences such as "fiscal 2024 ended on February 2, 2025". */
function labelOfDate(end: Date, text: string): number | undefined {
  const pairs = [
    ...Array.from(text.matchAll(LABEL_THEN_DATE), ([, label, date]) => ({ label, date })),
    ...Array.from(text.matchAll(DATE_THEN_LABEL), ([, date, label]) => ({ label, date })),
  ];
  const labels = new Set(
    pairs.filter(({ date = "" }) => readDate(date)?.getTime() === end.getTime()).map(({ label }) => label),
  );
  return labels.size === 1 ? Number([...labels][0]) : undefined;
}

/** A report names its own year about as often as the year before, or more, and the year to come far less. */
function currentYear(mentions: string[], endYear: number, minMentions: number): number | undefined {
  const counts = tally(mentions.map(Number));
  const [late = 0, early = 0, earlier = 0] = [endYear, endYear - 1, endYear - 2].map((year) => counts.get(year));
  if (late >= minMentions && late >= 0.8 * early && early >= earlier) return endYear;
  return early >= minMentions && late <= 0.4 * early && early >= 0.8 * earlier ? endYear - 1 : undefined;
}

/** Columns headed by three years that stop short of the year end's own cannot be dates, so they are labels. */
function headingYear(pages: Page[], endYear: number): number | undefined {
  const latest = pages
    .flatMap((page) => Array.from(page.text.matchAll(YEAR_HEADINGS), (match) => match.slice(1).map(Number)))
    .filter((years) => Math.max(...years) - Math.min(...years) === 2)
    .map((years) => Math.max(...years));
  return latest.length >= 3 && commonest(latest) === endYear - 1 ? endYear - 1 : undefined;
}

const SPANS = [
  /(?:three months|(?:1[2-7]|twelve|thirteen|sixteen) weeks) ended/gi,
  /(?:six months|(?:2[4-8]|twenty-(?:four|six|eight)) weeks|two (?:fiscal )?quarters) ended/gi,
  /(?:nine months|(?:3[6-9]|40|thirty-(?:six|nine)|forty) weeks|three (?:fiscal )?quarters) ended/gi,
];

/** Every 10-Q shows three months. The second and third also show the year to date. */
function quarterBySpan(text: string): number | undefined {
  const [three = 0, six = 0, nine = 0] = SPANS.map((pattern) => text.match(pattern)?.length);
  const showsYearToDate = Math.max(six, nine) > three / 5;
  if (!showsYearToDate) return three >= 3 ? 1 : undefined;
  if (six > 2 * nine) return 2;
  return nine > 2 * six ? 3 : undefined;
}

/** A 10-Q refers to the last annual report by its year end. */
function quarterByYearEnd(end: Date, text: string): number | undefined {
  const quarters = captures(text, YEAR_ENDED).map((date) =>
    Math.round((end.getTime() - (readDate(date)?.getTime() ?? 0)) / DAY / QUARTER_DAYS),
  );
  return commonest(quarters.filter((quarter) => quarter >= 1 && quarter <= 3));
}
