import { type ReportKey, splitReportType } from "../core/identifiers.ts";
import type { Line } from "./lines.ts";
import type { Tables } from "./statements/from-rows.ts";
import { fullDates } from "./tables/dates.ts";
import { headText } from "./tables/heads.ts";

const COVER_PAGES = 3;
const CALENDAR_ENDS = { q1: "03-31", h2: "06-30", q3: "09-30", a4: "12-31" };

/** The balance sheet's date, or else the one after "ended" on the cover. Mainland issuers all keep the calendar year. */
export function findPeriodEnd(lines: Line[], tables: Tables, key: ReportKey): string | undefined {
  const { year, period } = splitReportType(key.reportType);
  if (key.market === "CN-A") return `${year}-${CALENDAR_ENDS[period]}`;
  const cover = lines
    .filter(({ page }) => page <= COVER_PAGES)
    .flatMap(({ text }) => /(?:(?:year|period|months) ended|截至).{0,40}/i.exec(text) ?? [])
    .flatMap((phrase) => fullDates(headText(phrase.replaceAll("\t", " "))));
  return [tables.balance_sheet?.periodEnd, tables.income_statement?.periodEnd, ...cover].find(
    (date) => date && Math.abs(Number(date.slice(0, 4)) - year) <= 1,
  );
}
