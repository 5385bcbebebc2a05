import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import pMap from "p-map";
import type { Analysis } from "../../../src/core/analysis.ts";
import type { ReportKey } from "../../../src/core/identifiers.ts";
import type { Page } from "../../../src/core/page.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { identifyDocument } from "../../../src/extract/identify/identify-document.ts";
import { ReaderPool } from "../../ingest/readers/pool.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { report } from "../shared/measure.ts";
import { isInSplit, type Split } from "./held-out.ts";

export interface AnalysedReport {
  key: ReportKey;
  pages: Page[];
  analysis: Analysis;
}

/** One comparison, and what to print when it fails. */
export interface Trial {
  passed: boolean;
  what: string;
}

export const nameOf = ({ market, stockCode, reportType }: ReportKey): string => `${market} ${stockCode} ${reportType}`;

/** Prints how many trials passed, beside the least share in percent that should. */
export function reportTrials(what: string, trials: Trial[], verbose: boolean, target?: number): void {
  const passed = trials.filter((trial) => trial.passed).length;
  const goal =
    target && trials.length > 0
      ? { text: `at least ${target}%`, met: 100 * passed >= target * trials.length }
      : undefined;
  report(what, `${passed} of ${trials.length}`, goal);
  if (verbose) for (const trial of trials) if (!trial.passed) console.log(`    ${trial.what}`);
}

/** A folder's reports: those of its reports.csv, or else every file under it, which must then say what it is. */
async function listReports(folder: string): Promise<{ path: string; claim: Partial<ReportKey> }[]> {
  const list = join(folder, "reports.csv");
  if (existsSync(list)) return (await readReportList(list)).items;
  const names = existsSync(folder) ? await readdir(folder, { recursive: true }) : [];
  return names
    .filter((name) => /\.(?:pdf|html?)$/i.test(name))
    .map((name) => ({ path: join(folder, name), claim: {} }));
}

/** Reads and analyses a folder's reports with no server, keeping what `keep` makes of each that has a period. */
export async function analyseReports<T>(
  folder: string,
  split: Split,
  keep: (report: AnalysedReport) => T,
): Promise<T[]> {
  const items = (await listReports(folder)).filter(
    ({ claim }) => !claim.stockCode || isInSplit(split, claim.stockCode),
  );
  const pool = new ReaderPool();
  const analyseOne = async ({ path, claim }: (typeof items)[number]): Promise<T[]> => {
    const { pages } = await pool.read([path]);
    const { header } = identifyDocument({ pages, fileName: basename(path), given: claim });
    const { market, stockCode, reportType } = header;
    if (!reportType || !isInSplit(split, stockCode)) return [];
    return [keep({ key: { market, stockCode, reportType }, pages, analysis: analyse(pages, header) })];
  };
  return (await pMap(items, analyseOne, { concurrency: pool.size }).finally(() => pool.close())).flat();
}
