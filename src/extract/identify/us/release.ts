// An English document with no SEC cover: an earnings release, another press release, or something unknown.
import { parseStockCode } from "../../../core/identifiers.ts";
import type { Page } from "../../../core/page.ts";
import { closingMonth, ENGLISH_DATE, readDate, readIsoDate } from "../dates.ts";
import type { Description, Identity } from "../identity.ts";
import { captures, flatten, frontPages, joinLines } from "../text.ts";

/** The headline and the first paragraphs. */
const LEAD_CHARACTERS = 2500;
const HEAD_LINES = 12;

/** "(NYSE: KITE)", "(Nasdaq Global Select: KITE)", "NASDAQ/GS: KITE" */
const TICKER = /\b(?:NYSE|N[Aa][Ss][Dd][Aa][Qq]|OTC[A-Z]*)[A-Za-z /]{0,24}?[:：] ?["“]?([A-Z]{1,5}(?:\.[A-C])?)\b/g;
const VERB = "(?:reports?|reported|announces?|announced|delivers|posts|releases)";
/** "Example Inc. Reports Second Quarter Results" */
const HEADLINE = new RegExp(`^(.{2,60}?) (?!report\\b|reported|announced?\\b)${VERB}\\b`, "i");
/** "... today announced results for the second quarter", "Reports Fourth Quarter and Full Year 2024 Earnings" */
const GIVES_RESULTS = new RegExp(
  `(?<!\\b(?:to|will) )\\b${VERB}\\b[^.]{0,90}?\\b(?:results?|earnings|net (?:income|loss|sales)|revenues?)\\b|earnings release`,
  "i",
);
const FIGURES = /(?:net (?:income|loss|earnings|sales)|revenues?|per (?:diluted )?share|EPS)\b[^.]{0,60}\d/i;
/** Documents that speak of a quarter's results without being the release. */
const ABOUT_RESULTS =
  /transcript|presentation|preliminary|\b(?:date|timing) (?:of|for)\b|\bto (?:announce|report|host|release)\b/i;
const PRESS_RELEASE =
  /(?:press|news|immediate) release|newswire|business wire|today (?:announced|reported)|(?:announced|reported) today/i;
/** "MINNEAPOLIS, March 2, 2023 --", "Springfield, N.J. (April 18, 2023) -", or a date on a line of its own. */
const DATELINE = new RegExp(
  `(?<!(?:ended|ending|on|of|at|through|by) )\\b(${ENGLISH_DATE})\\)? ?(?:[-–—/(:]|$)(?<=^[^\\t]*)`,
  "im",
);
/** "... a conference call to discuss these results on Wednesday August 16, 2023" */
const CALL_DATE = new RegExp(`(?:call|webcast)[^.]{0,120}?(?:on|today,?) (?:[a-z]+day,? )?(${ENGLISH_DATE})`, "i");

/** The words for each report type's period. Where a headline has two, as "Fourth Quarter and Full Year", the first counts. */
const PERIOD_WORDS = {
  q1: "first[- ]+(?:fiscal )?quarter|Q1|1Q",
  h2: "second[- ]+(?:fiscal )?quarter|Q2|2Q|first[- ]half|half[- ]year",
  q3: "third[- ]+(?:fiscal )?quarter|Q3|3Q",
  a4: "fourth[- ]+(?:fiscal )?quarter|Q4|4Q|(?:full[- ]year|year[- ]end|fiscal(?: year)?)(?: \\d{4})? (?:financial )?results",
};
type Period = keyof typeof PERIOD_WORDS;
const MONTHS_LEFT: Record<Period, number> = { q1: 9, h2: 6, q3: 3, a4: 0 };
/** "2023", "fiscal year 2023", "FY23" */
const YEAR = "(?:(?:fiscal(?: year)? )?(20\\d\\d)|FY ?'?(\\d{4}|\\d\\d))(?!\\d)";

function periodOf(lead: string): Period | undefined {
  const places = Object.entries(PERIOD_WORDS).map(([period, words]) => ({
    period: period as Period,
    at: lead.search(new RegExp(`\\b(?:${words})\\b`, "i")),
  }));
  return places.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.period;
}

/** The first label that the issuer puts beside the period's name. Later ones belong to comparisons and forecasts. */
function labelledYear(lead: string, period: Period): number | undefined {
  const words = `(?:${PERIOD_WORDS[period]})`;
  const layouts = [
    `\\b${words}(?: and (?:full[- ]|fiscal )*(?:year)?)?,? ?(?:of )?${YEAR}(?! (?:outlook|guidance))`, // Q4 FY23
    `(?<!, )\\b${YEAR} ${words}\\b`, // fiscal 2024 first quarter
    ...(period === "a4" ? ["(?:fiscal|full)[- ](?:year )?(20\\d\\d) (?:financial )?results"] : []),
  ];
  const match = new RegExp(layouts.join("|"), "i").exec(lead);
  const isComparison =
    /(?:compared (?:to|with)|versus|vs\.?|from|over|than) (?:the )?$|\d (?:\w+ )?(?:in|for) (?:the )?$/i;
  const digits = match?.slice(1).find(Boolean);
  return digits && !isComparison.test(lead.slice(0, match?.index)) ? 2000 + (Number(digits) % 100) : undefined;
}

/** Without a label, only a fiscal year that is the calendar year can be told from the period's last day. */
function calendarYear(lead: string, period: Period): number | undefined {
  const printed = new RegExp(`ended (${ENGLISH_DATE})`, "i").exec(lead)?.[1];
  const end = printed && readDate(printed);
  const closing = end ? closingMonth(end, MONTHS_LEFT[period]) : undefined;
  return closing?.month === 12 ? closing.year : undefined;
}

/** The headline, with its second line when it was cut short of the word "results". */
function headlineOf(lines: string[]): string | undefined {
  const at = lines.findIndex((line) => HEADLINE.test(line) && !/today|[•:]/.test(line));
  const [first, second = ""] = at < 0 ? [] : lines.slice(at);
  const runsOn =
    !/results|earnings/i.test(first ?? "") && /^[^.\d]{0,50}(?:\d{4} )?\w* ?(?:results|earnings)$/i.test(second);
  return first && joinLines(runsOn ? [first, second] : [first]);
}

function describe(lead: string, head: string): Description {
  const period = periodOf(lead);
  const isResults = period && GIVES_RESULTS.test(lead) && FIGURES.test(lead);
  if (!isResults || ABOUT_RESULTS.test(head)) return { kind: PRESS_RELEASE.test(lead) ? "announcement" : undefined };
  const year = labelledYear(lead, period) ?? calendarYear(lead, period);
  return { kind: "earnings_release", reportType: year ? `${year}${period}` : undefined };
}

export function identifyRelease(pages: Page[]): Identity {
  const opening = frontPages(pages, 2)
    .map((page) => page.text)
    .join("\n")
    .slice(0, LEAD_CHARACTERS);
  const lead = opening.replace(/\s+/g, " ");
  const lines = opening.split("\n").slice(0, HEAD_LINES);
  const title = headlineOf(lines);
  const description = describe(lead, title ?? lines.slice(0, 3).join(" "));
  const text = description.kind ? flatten(pages) : "";
  // A release names its own ticker first. Further down, one of several could be a partner's.
  const [first] = captures(lead, TICKER);
  const [only, other] = new Set(captures(text, TICKER));
  const ticker = description.kind && (first ?? (other ? undefined : only));
  const stockCode = ticker ? parseStockCode(ticker, "US") : undefined;
  return {
    ...description,
    title,
    market: stockCode ? "US" : undefined,
    stockCode,
    codeDoubt: "has no SEC cover page, and names no mainland or Hong Kong listing",
    otherNames: HEADLINE.exec(title ?? "")?.slice(1, 2),
    signedOn: description.kind && readIsoDate(DATELINE.exec(opening)?.[1] ?? CALL_DATE.exec(text)?.[1]),
    listings: [],
    isTentative: true,
  };
}
