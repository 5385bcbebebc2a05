import { type CompanyKey, compareReportTypes, type Market } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { Mark } from "../search/index/marks.ts";
import type { CatalogEntry } from "./catalog.ts";
import { openDatabase, REPORT_SPAN } from "./databases.ts";
import { byHolder } from "./scoped-read.ts";

export type CompanyReport = CatalogEntry & CompanyKey;

export interface TypeScope {
  reportType: string;
  market?: Market;
}

export interface MatchedReport<Report> {
  report: Report;
  /** A word a page, with bit N set where expression N matches: four bytes a page however common the terms are. */
  bits: Uint32Array;
}

/** The rowids of this many pages fit in D1's 2 MB row. */
const PAGES_PER_QUERY = 120_000;

/** Every company's report of one type, in key order. */
export async function findReportsOfType(env: Env, { reportType, market }: TypeScope): Promise<CompanyReport[]> {
  const catalog = await openDatabase(env);
  // One row of JSON crosses to the Worker faster than thousands of rows.
  const list = await catalog
    .prepare(
      `SELECT json_group_array(json_array(id, market, stock_code, holder, page_count)) AS list FROM (
         SELECT id, market, stock_code, holder, page_count FROM reports
         WHERE state = 'live' AND report_type = ? AND market = coalesce(?, market) ORDER BY market, stock_code)`,
    )
    .bind(reportType, market ?? null)
    .first<string>("list");
  const rows: [number, Market, string, string, number][] = JSON.parse(list ?? "[]");
  if (rows.length > 0)
    return rows.map(([id, market, stockCode, holder, pageCount]) => ({
      id,
      market,
      stockCode,
      reportType,
      holder,
      pageCount,
    }));

  const loaded = await catalog
    .prepare("SELECT DISTINCT report_type FROM reports WHERE state = 'live' AND market = coalesce(?, market)")
    .bind(market ?? null)
    .raw<[string]>();
  refuse(
    `No ${market ? `${market} ` : ""}report of type ${reportType} is loaded.`,
    loaded.length > 0
      ? `Set 'reportType' to one that is: ${loaded.flat().sort(compareReportTypes).join(", ")}.`
      : `No ${market ? `${market} ` : ""}reports are loaded yet; the server's operator loads them.`,
  );
}

function rowidRanges(reports: CatalogEntry[]): [number, number][] {
  const ranges: [number, number][] = [];
  let pages = Number.POSITIVE_INFINITY;
  for (const { id, pageCount } of reports.toSorted((a, b) => a.id - b.id)) {
    if (pages + pageCount > PAGES_PER_QUERY) {
      ranges.push([id * REPORT_SPAN, 0]);
      pages = 0;
    }
    pages += pageCount;
    (ranges.at(-1) as [number, number])[1] = (id + 1) * REPORT_SPAN - 1;
  }
  return ranges;
}

function eachNumber(list: string, visit: (number: number) => void): void {
  let number = 0;
  for (let at = 0; at <= list.length; at++) {
    const digit = list.charCodeAt(at) - 48;
    if (digit >= 0) number = number * 10 + digit;
    else {
      visit(number);
      number = 0;
    }
  }
}

/** Where most reports are in the scope anyway, its marks would cost more to read than they save. */
function narrowed(expression: string, { reportType, market }: TypeScope, reports: CatalogEntry[]): string {
  const newest = reports.reduce((most, { id }) => Math.max(most, id), 0);
  const oldest = reports.reduce((least, { id }) => Math.min(least, id), newest);
  if (reports.length > (newest - oldest) / 2) return expression;
  const marks = [Mark.reportType(reportType), ...(market ? [Mark.market(market)] : [])];
  return `"${marks.join('" AND "')}" AND (${expression})`;
}

/** Runs up to 32 FTS5 expressions over the reports of a scope, in all their databases at once. */
export async function matchPages<Report extends CatalogEntry>(
  env: Env,
  scope: TypeScope,
  reports: Report[],
  expressions: string[],
): Promise<MatchedReport<Report>[]> {
  const allBits = new Uint32Array(reports.reduce((sum, { pageCount }) => sum + pageCount, 0));
  let end = 0;
  const matched = reports.map((report) => {
    end += report.pageCount;
    return { report, bits: allBits.subarray(end - report.pageCount, end) };
  });
  const bitsByReport = new Map(matched.map(({ report, bits }) => [report.id, bits]));
  const queries = JSON.stringify(expressions.map((expression) => narrowed(expression, scope, reports)));
  const searches = byHolder(reports).map(async ([holder, held]) => {
    const database = await openDatabase(env, holder);
    for (const range of rowidRanges(held)) {
      const lists = await database
        .prepare(
          `SELECT (SELECT group_concat(rowid) FROM page_index WHERE page_index MATCH expression.value
                   AND rowid BETWEEN CAST(?2 AS INTEGER) AND CAST(?3 AS INTEGER)) FROM json_each(?1) AS expression`,
        )
        .bind(queries, ...range)
        .raw<[string | null]>();
      lists.forEach(([rowids], bit) => {
        eachNumber(rowids ?? "", (rowid) => {
          // A report outside the scope, still loading or already replaced has no entry.
          const bits = bitsByReport.get(Math.floor(rowid / REPORT_SPAN));
          const at = (rowid % REPORT_SPAN) - 1;
          if (bits) bits[at] = (bits[at] as number) | (1 << bit);
        });
      });
    }
  });
  await Promise.all(searches);
  return matched;
}
