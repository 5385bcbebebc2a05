import type { Env } from "../env.ts";
import {
  type CatalogEntry,
  type CatalogRow,
  type CompanyReports,
  type CompanyRequest,
  candidateKeys,
  catalogStatement,
  REPORTS_OF_COMPANY,
  requireReport,
  settleCompany,
} from "./catalog.ts";
import { COMPANIES_BY_KEY } from "./companies.ts";
import { openDatabase, PRIMARY } from "./databases.ts";

export interface ScopeRequest extends CompanyRequest {
  /** Absent: all of the company's reports. */
  reportType?: string;
}

/** SQL that reads from `scope (id)`, a table of report ids, with one JSON parameter bound as ?3. */
export interface ScopedSql {
  sql: string;
  parameter: unknown;
}

export interface ScopedRow {
  report: number;
}

/** A copy was replaced or removed between reading the catalogue and reading its rows. */
export class ReportChanged extends Error {}

export async function retryIfReportChanged<Result>(read: () => Promise<Result>, retries = 3): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof ReportChanged && retries > 0) return retryIfReportChanged(read, retries - 1);
    throw error;
  }
}

export function byHolder<Entry extends { holder: string }>(entries: Entry[]): [string, Entry[]][] {
  const holders = [...new Set(entries.map(({ holder }) => holder))];
  return holders.map((holder) => [holder, entries.filter((entry) => entry.holder === holder)]);
}

/** Runs the SQL in each database that holds one of the reports, and in no other. */
export async function readFromHolders<Row extends ScopedRow>(
  env: Env,
  reports: CatalogEntry[],
  { sql, parameter }: ScopedSql,
): Promise<Row[]> {
  const reads = byHolder(reports).map(async ([holder, held]) => {
    const { results } = await (await openDatabase(env, holder))
      .prepare(`WITH scope (id) AS (SELECT value FROM json_each(?1)) ${sql}`)
      .bind(JSON.stringify(held.map(({ id }) => id)), null, JSON.stringify(parameter))
      .all<Row>();
    return results;
  });
  return (await Promise.all(reads)).flat();
}

/**
 * Finds the reports that a call names and reads rows of them. Those that the catalogue's own database holds are read
 * in the same round trip as the look-up.
 */
export async function readScoped<Row extends ScopedRow>(
  env: Env,
  request: ScopeRequest,
  read: ScopedSql,
): Promise<CompanyReports<CatalogEntry> & { rows: Row[] }> {
  const catalog = await openDatabase(env);
  const [found, near] = await catalog.batch([
    catalogStatement(catalog, request),
    catalog
      .prepare(
        `WITH scope (id) AS (
           SELECT report.id FROM ${COMPANIES_BY_KEY} CROSS JOIN ${REPORTS_OF_COMPANY}
           WHERE report.holder = '${PRIMARY}' AND ${request.reportType ? "report.report_type = ?2" : "true"}
         ) ${read.sql}`,
      )
      .bind(candidateKeys(request), request.reportType ?? null, JSON.stringify(read.parameter)),
  ]);
  const all = await settleCompany<CatalogEntry>(env, found?.results as CatalogRow[], request);
  const reports = request.reportType ? [requireReport(all, request.reportType)] : all.reports;
  const far = await readFromHolders<Row>(
    env,
    reports.filter(({ holder }) => holder !== PRIMARY),
    read,
  );
  const ids = new Set(reports.map(({ id }) => id));
  return {
    company: all.company,
    reports,
    rows: ((near?.results ?? []) as Row[]).concat(far).filter((row) => ids.has(row.report)),
  };
}
