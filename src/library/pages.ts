import type { Company } from "../core/company.ts";
import type { StoredPage } from "../core/document.ts";
import type { Env } from "../env.ts";
import type { CatalogEntry } from "./catalog.ts";
import { openDatabase, REPORT_SPAN } from "./databases.ts";
import { byHolder, ReportChanged, readScoped, retryIfReportChanged, type ScopeRequest } from "./scoped-read.ts";

export interface PageRun {
  company: Company;
  report: CatalogEntry;
  /** Empty when the run starts past the report's end. */
  texts: string[];
}

export function readPageRun(
  env: Env,
  request: Required<Pick<ScopeRequest, "reportType">> & ScopeRequest,
  first: number,
  count: number,
): Promise<PageRun> {
  const sql = `SELECT scope.id AS report, text FROM scope CROSS JOIN pages
    ON pages.id BETWEEN scope.id * ${REPORT_SPAN} + (?3 ->> 0) AND scope.id * ${REPORT_SPAN} + (?3 ->> 1) ORDER BY pages.id`;
  const parameter = [first, Math.min(first + count, REPORT_SPAN) - 1];
  return retryIfReportChanged(async () => {
    const { company, reports, rows } = await readScoped<{ report: number; text: string }>(env, request, {
      sql,
      parameter,
    });
    const report = reports[0] as CatalogEntry;
    if (rows.length === 0 && first <= report.pageCount) throw new ReportChanged();
    return { company, report, texts: rows.map(({ text }) => text) };
  });
}

export type PageText = Pick<StoredPage, "text" | "carried">;

/** The given pages, in the same order. */
export async function readPageTexts(env: Env, pages: { report: CatalogEntry; page: number }[]): Promise<PageText[]> {
  const wanted = pages.map(({ report, page }) => ({ holder: report.holder, id: report.id * REPORT_SPAN + page }));
  const reads = byHolder(wanted).map(async ([holder, held]) =>
    (await openDatabase(env, holder))
      .prepare("SELECT pages.id, text, carried FROM json_each(?) AS wanted CROSS JOIN pages ON pages.id = wanted.value")
      .bind(JSON.stringify(held.map(({ id }) => id)))
      .raw<[number, string, string]>(),
  );
  const found = new Map((await Promise.all(reads)).flat().map(([id, text, carried]) => [id, { text, carried }]));
  if (found.size < wanted.length) throw new ReportChanged();
  return wanted.map(({ id }) => found.get(id) as PageText);
}
