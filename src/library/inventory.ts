import type { ReportListing, StoredPage, Upload } from "../core/document.ts";
import type { ReportKey } from "../core/identifiers.ts";
import { refuse } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { openDatabase, REPORT_SPAN } from "./databases.ts";

interface Row {
  id: number;
  header: string;
  analysis: string;
  holder: string;
  page_count: number;
}

/** Live reports in key order, from after the given market, code and type. */
export async function listReports(env: Env, after: string[], limit: number): Promise<ReportListing[]> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT header, holder, page_count FROM reports WHERE state = 'live' AND (market, stock_code, report_type) > (?, ?, ?)
       ORDER BY market, stock_code, report_type LIMIT ?`,
    )
    .bind(after[0] ?? "", after[1] ?? "", after[2] ?? "", limit)
    .all<Row>();
  return results.map((row) => ({ ...JSON.parse(row.header), pageCount: row.page_count, database: row.holder }));
}

export function refuseUnknownReport({ market, stockCode, reportType }: ReportKey): never {
  refuse(`The report ${market} ${stockCode} ${reportType} is not in the library.`, "Run `folio list` to see what is.");
}

export async function readReport(env: Env, key: ReportKey): Promise<Omit<Upload, "force"> & { id: number }> {
  const row = await (await openDatabase(env))
    .prepare("SELECT * FROM reports WHERE state = 'live' AND market = ? AND stock_code = ? AND report_type = ?")
    .bind(key.market, key.stockCode, key.reportType)
    .first<Row>();
  if (!row) refuseUnknownReport(key);
  return { id: row.id, header: JSON.parse(row.header), analysis: JSON.parse(row.analysis), pageCount: row.page_count };
}

/** Pages of one copy, so that a report replaced while it is read out cannot come out mixed. */
export async function readStoredPages(
  env: Env,
  id: number,
  from: number,
  limit: number,
): Promise<Pick<StoredPage, "text" | "detail">[]> {
  const holder = await (await openDatabase(env))
    .prepare("SELECT holder FROM reports WHERE id = ?")
    .bind(id)
    .first<string>("holder");
  const found = holder
    ? await (await openDatabase(env, holder))
        .prepare("SELECT text, detail FROM pages WHERE id >= ? AND id < ? ORDER BY id LIMIT ?")
        .bind(id * REPORT_SPAN + from, (id + 1) * REPORT_SPAN, limit)
        .all<StoredPage>()
    : undefined;
  if (!found?.results.length)
    refuse("The report was replaced or removed while it was being read.", "Run the command again.");
  return found.results;
}
