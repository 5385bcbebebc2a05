import type { Company } from "../core/company.ts";
import type { Env } from "../env.ts";
import { Mark } from "../search/index/marks.ts";
import { bucketOf, decodePostings } from "../search/index/postings.ts";
import type { TermIndex } from "../search/mentions.ts";
import type { CatalogEntry } from "./catalog.ts";
import { REPORT_SPAN } from "./databases.ts";
import { ReportChanged, readFromHolders, readScoped, type ScopedSql, type ScopeRequest } from "./scoped-read.ts";

interface Row {
  report: number;
  /** JSON: each wanted term's place in the request, and its postings. */
  found: string;
}

export interface IndexedReport<Entry> {
  report: Entry;
  index: TermIndex;
}

function postingsSql(terms: string[]): ScopedSql {
  return {
    sql: `SELECT scope.id AS report, (
      SELECT json_group_object(term.key, terms ->> (term.value ->> 1)) FROM json_each(?3) AS term
      CROSS JOIN report_index ON report_index.id = scope.id * ${REPORT_SPAN} + (term.value ->> 0)
    ) AS found FROM scope`,
    // A term holds only letters, digits, dots and underscores, so it needs no escaping in a JSON path.
    parameter: terms.map((term) => [bucketOf(term), `$."${term}"`]),
  };
}

function toIndexes<Entry extends CatalogEntry>(reports: Entry[], rows: Row[], terms: string[]): IndexedReport<Entry>[] {
  return reports.map((report) => {
    const found: Record<number, string | null> = JSON.parse(
      rows.find((row) => row.report === report.id)?.found ?? "{}",
    );
    const index: TermIndex = new Map(terms.map((term, at) => [term, decodePostings(found[at] ?? "")]));
    if (index.get(Mark.page)?.length !== report.pageCount) throw new ReportChanged();
    return { report, index };
  });
}

/** The postings of some terms in a company's report, or in all its reports. */
export async function readCompanyIndexes(
  env: Env,
  request: ScopeRequest,
  terms: string[],
): Promise<{ company: Company; indexes: IndexedReport<CatalogEntry>[] }> {
  const { company, reports, rows } = await readScoped<Row>(env, request, postingsSql(terms));
  return { company, indexes: toIndexes(reports, rows, terms) };
}

export async function readIndexes<Entry extends CatalogEntry>(
  env: Env,
  reports: Entry[],
  terms: string[],
): Promise<IndexedReport<Entry>[]> {
  return toIndexes(reports, await readFromHolders<Row>(env, reports, postingsSql(terms)), terms);
}
