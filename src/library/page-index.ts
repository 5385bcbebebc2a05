// The FTS5 index of all pages, for a search of many documents at once.
import type { CompanyKey, Market } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { COMPANIES_BY_KEY, keysJson } from "./companies.ts";
import { byHolder, COPY_SPAN, openDatabase } from "./databases.ts";
import { DOCUMENTS_OF_COMPANY, type DocumentFilter, filterSql } from "./document-rows.ts";
import type { HeldCopy } from "./scoped-read.ts";

/** What a search needs to know of a document before it has chosen the ones to show. */
export type CompanyCopy = HeldCopy & CompanyKey & { hasUnreadablePages: boolean };

export interface MatchedReport<Report> {
  report: Report;
  /** One number a page, with bit N set where expression N matches. Memory is four bytes a page for any terms. */
  bits: Uint32Array;
}

/** D1 refuses a value or a row of over 2 MB, and whole replies are kept under that too. */
const MAX_REPLY_BYTES = 1_900_000;
/** The rowids of this many pages fit in one value. */
const PAGES_PER_QUERY = 120_000;
const DOCUMENTS_PER_REPLY = 25_000;
/** Skipping other documents' pages costs a new FTS5 lookup, which only pays for a gap of this many copies. */
const MIN_GAP_SKIPPED = 200;

/** The documents that pass a filter, of one company or else of all, by company and then newest first. */
export async function findCopies(
  env: Env,
  filter: DocumentFilter,
  { market, stockCode }: Partial<CompanyKey>,
): Promise<CompanyCopy[]> {
  const [source, key] =
    market && stockCode
      ? [`${COMPANIES_BY_KEY} CROSS JOIN ${DOCUMENTS_OF_COMPANY} WHERE`, keysJson([{ market, stockCode }])]
      : ["documents AS document WHERE state = 'live' AND market = coalesce(?1, market) AND", market ?? null];
  // One row of JSON crosses to the Worker faster than thousands of rows.
  const statement = (await openDatabase(env)).prepare(
    `SELECT json_group_array(json_array(copy, market, stock_code, holder, page_count, unreadable)) AS list FROM (
       SELECT copy, document.market, document.stock_code, holder, page_count, instr(details, '"unreadablePages"') AS unreadable
       FROM ${source} ${filterSql(filter, "?2")}
       ORDER BY document.market, document.stock_code, coalesce(published_on, period_end) DESC, report_type DESC, source_hash
       LIMIT ${DOCUMENTS_PER_REPLY} OFFSET ?3)`,
  );
  const copies: CompanyCopy[] = [];
  for (;;) {
    const list = await statement.bind(key, JSON.stringify(filter), copies.length).first<string>("list");
    const rows: [number, Market, string, string, number, number][] = JSON.parse(list ?? "[]");
    for (const [copy, market, stockCode, holder, pageCount, unreadable] of rows)
      copies.push({ copy, market, stockCode, holder, pageCount, hasUnreadablePages: unreadable > 0 });
    if (rows.length < DOCUMENTS_PER_REPLY) return copies;
  }
}

/** The documents' copy numbers in rising order, in batches of at most `maxPages` pages. */
function inBatches(documents: HeldCopy[], maxPages: number): number[][] {
  const batches: number[][] = [];
  let pages = Number.POSITIVE_INFINITY;
  for (const { copy, pageCount } of documents.toSorted((a, b) => a.copy - b.copy)) {
    if (pages + pageCount > maxPages) {
      batches.push([]);
      pages = 0;
    }
    pages += pageCount;
    batches.at(-1)?.push(copy);
  }
  return batches;
}

/** `hasGaps` says that the range also covers copies that are not wanted. */
type RowidRange = [first: number, last: number, hasGaps: boolean];

/** Ranges of rowids that cover the copies. */
function rowidRanges(copies: number[]): RowidRange[] {
  const ranges: RowidRange[] = [];
  copies.forEach((copy, at) => {
    const last = (copy + 1) * COPY_SPAN - 1;
    const open = ranges.at(-1);
    const step = copy - (copies[at - 1] as number);
    if (open && step < MIN_GAP_SKIPPED) [open[1], open[2]] = [last, open[2] || step > 1];
    else ranges.push([copy * COPY_SPAN, last, false]);
  });
  return ranges;
}

/**
 * The pages that match an expression, among the copies that `scopeValues` binds as ?2 and ?3. SQLite tests every
 * condition on every match, so the OFFSET makes it read each range's JSON once, and not again for each page.
 */
const matchingSql = (expression: string): string => `(
    SELECT value ->> 0 AS first_id, value ->> 1 AS last_id, value ->> 2 AS has_gaps FROM json_each(?2) LIMIT -1 OFFSET 0
  ) CROSS JOIN page_index
  WHERE page_index MATCH ${expression} AND page_index.rowid BETWEEN first_id AND last_id
  AND (NOT has_gaps OR page_index.rowid / ${COPY_SPAN} IN (SELECT value FROM json_each(?3)))`;

const scopeValues = (copies: number[]): string[] => [JSON.stringify(rowidRanges(copies)), JSON.stringify(copies)];

/** Reads "8193,8195" without making a string of each number. */
function eachNumber(list: string, visit: (number: number) => void): void {
  let number = 0;
  for (let at = 0; at < list.length; at++) {
    const isComma = list[at] === ",";
    if (isComma) visit(number);
    number = isComma ? 0 : number * 10 + list.charCodeAt(at) - 48;
  }
  if (list !== "") visit(number);
}

/** Calls back with each match. When the reply would be too large, the database withholds it and each half is asked. */
async function eachMatch(
  database: D1Database,
  copies: number[],
  expressions: string[],
  visit: (rowid: number, expression: number) => void,
): Promise<void> {
  const rows = await database
    .prepare(
      `WITH lists AS MATERIALIZED (
         SELECT key, (SELECT coalesce(group_concat(page_index.rowid), '') FROM ${matchingSql("expression.value")}) AS rowids
         FROM json_each(?1) AS expression)
       SELECT key, rowids FROM lists WHERE ?4 OR (SELECT sum(length(rowids)) FROM lists) <= ${MAX_REPLY_BYTES}`,
    )
    .bind(JSON.stringify(expressions), ...scopeValues(copies), Number(copies.length === 1))
    .raw<[number, string]>();
  for (const [expression, rowids] of rows) eachNumber(rowids, (rowid) => visit(rowid, expression));
  if (rows.length === expressions.length) return;
  const half = Math.ceil(copies.length / 2);
  await eachMatch(database, copies.slice(0, half), expressions, visit);
  await eachMatch(database, copies.slice(half), expressions, visit);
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
  const bitsByCopy = new Map(matched.map(({ report, bits }) => [report.copy, bits]));
  const setBit = (rowid: number, expression: number): void => {
    const bits = bitsByCopy.get(Math.floor(rowid / COPY_SPAN)) as Uint32Array;
    const at = (rowid % COPY_SPAN) - 1;
    bits[at] = (bits[at] as number) | (1 << expression);
  };
  const searches = byHolder(reports).map(async ([holder, held]) => {
    const database = await openDatabase(env, holder);
    for (const copies of inBatches(held, PAGES_PER_QUERY)) await eachMatch(database, copies, expressions, setBit);
  });
  await Promise.all(searches);
  return matched;
}

interface PageRange {
  pageMin: number;
  pageMax: number;
}

/** `matchingSql` for an expression bound as ?1, within a range of page numbers, with the values for ?2 and after. */
function matchingInRange(reports: HeldCopy[], { pageMin, pageMax }: PageRange): { sql: string; values: unknown[] } {
  const scope = scopeValues(reports.map(({ copy }) => copy).sort((a, b) => a - b));
  const isEveryPage = pageMin <= 1 && reports.every(({ pageCount }) => pageCount <= pageMax);
  if (isEveryPage) return { sql: matchingSql("?1"), values: scope };
  return {
    sql: `${matchingSql("?1")} AND page_index.rowid % ${COPY_SPAN} BETWEEN ?4 AND ?5`,
    values: [...scope, pageMin, pageMax],
  };
}

/** How many pages of the documents match an FTS5 expression. */
export async function countPages(env: Env, reports: HeldCopy[], expression: string, range: PageRange): Promise<number> {
  const counts = byHolder(reports).map(async ([holder, held]) => {
    const { sql, values } = matchingInRange(held, range);
    return (await openDatabase(env, holder))
      .prepare(`SELECT count(*) AS pages FROM ${sql}`)
      .bind(expression, ...values)
      .first<number>("pages");
  });
  return (await Promise.all(counts)).reduce((sum: number, count) => sum + (count ?? 0), 0);
}

/** By copy, the first page that matches an FTS5 expression and how many do. A document with none is left out. */
export async function firstMatches(
  env: Env,
  reports: HeldCopy[],
  expression: string,
  range: PageRange,
): Promise<Map<number, { page: number; count: number }>> {
  const found = new Map<number, { page: number; count: number }>();
  const note = (rowid: number): void => {
    const copy = Math.floor(rowid / COPY_SPAN);
    const earlier = found.get(copy);
    if (earlier) earlier.count++;
    else found.set(copy, { page: rowid % COPY_SPAN, count: 1 });
  };
  const searches = byHolder(reports).map(async ([holder, held]) => {
    const { sql, values } = matchingInRange(held, range);
    const database = await openDatabase(env, holder);
    // FTS5 gives its matches in the order of their rowids, so they are grouped here and SQLite need not sort them.
    for (let from = 0, count = PAGES_PER_QUERY; count === PAGES_PER_QUERY; from += count) {
      const [row] = await database
        .prepare(
          `SELECT count(*), coalesce(group_concat(id), '') FROM (
             SELECT page_index.rowid AS id FROM ${sql} LIMIT ${PAGES_PER_QUERY} OFFSET ${from})`,
        )
        .bind(expression, ...values)
        .raw<[number, string]>();
      count = row?.[0] ?? 0;
      eachNumber(row?.[1] ?? "", note);
    }
  });
  await Promise.all(searches);
  return found;
}
