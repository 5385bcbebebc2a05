// The FTS5 index of all pages, for a search across companies.
import type { CompanyKey, Market } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { byHolder, COPY_SPAN, openDatabase } from "./databases.ts";
import { type DocumentFilter, filterSql } from "./document-rows.ts";
import type { HeldCopy } from "./scoped-read.ts";

export type CompanyCopy = HeldCopy & CompanyKey;

export interface MatchedReport<Report> {
  report: Report;
  /** A word a page, with bit N set where expression N matches: four bytes a page however common the terms are. */
  bits: Uint32Array;
}

/** The rowids of this many pages fit in D1's 2 MB row. */
const PAGES_PER_QUERY = 120_000;

/** The documents of every company that pass a filter, in key order, with only what a search needs of each. */
export async function findCopies(env: Env, filter: DocumentFilter, market?: Market): Promise<CompanyCopy[]> {
  // One row of JSON crosses to the Worker faster than thousands of rows.
  const list = await (await openDatabase(env))
    .prepare(
      `SELECT json_group_array(json_array(copy, market, stock_code, holder, page_count)) AS list FROM (
         SELECT copy, market, stock_code, holder, page_count FROM documents AS document
         WHERE state = 'live' AND ${filterSql(filter, "?1")} AND market = coalesce(?2, market) ORDER BY market, stock_code)`,
    )
    .bind(JSON.stringify(filter), market ?? null)
    .first<string>("list");
  const rows: [number, Market, string, string, number][] = JSON.parse(list ?? "[]");
  return rows.map(([copy, market, stockCode, holder, pageCount]) => ({ copy, market, stockCode, holder, pageCount }));
}

function rowidRanges(reports: HeldCopy[]): [number, number][] {
  const ranges: [number, number][] = [];
  let pages = Number.POSITIVE_INFINITY;
  for (const { copy, pageCount } of reports.toSorted((a, b) => a.copy - b.copy)) {
    if (pages + pageCount > PAGES_PER_QUERY) {
      ranges.push([copy * COPY_SPAN, 0]);
      pages = 0;
    }
    pages += pageCount;
    (ranges.at(-1) as [number, number])[1] = (copy + 1) * COPY_SPAN - 1;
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

/** Runs up to 32 FTS5 expressions over some documents, in all their databases at once. */
export async function matchPages<Report extends HeldCopy>(
  env: Env,
  reports: Report[],
  expressions: string[],
): Promise<MatchedReport<Report>[]> {
  const allBits = new Uint32Array(reports.reduce((sum, { pageCount }) => sum + pageCount, 0));
  let end = 0;
  const matched = reports.map((report) => {
    end += report.pageCount;
    return { report, bits: allBits.subarray(end - report.pageCount, end) };
  });
  const bitsByReport = new Map(matched.map(({ report, bits }) => [report.copy, bits]));
  const queries = JSON.stringify(expressions);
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
          const bits = bitsByReport.get(Math.floor(rowid / COPY_SPAN));
          const at = (rowid % COPY_SPAN) - 1;
          if (bits) bits[at] = (bits[at] as number) | (1 << bit);
        });
      });
    }
  });
  await Promise.all(searches);
  return matched;
}
