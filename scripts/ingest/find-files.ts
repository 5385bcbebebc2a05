import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { refuse } from "../../src/core/refusal.ts";
import { type Claim, withFileName } from "../../src/extract/identify/identify-document.ts";
import { type ListedReport, readReportList } from "./report-list.ts";
import type { Tally, Task } from "./tally.ts";

export interface ReportFiles extends Task {
  /** The report, then its exhibits. */
  paths: string[];
  claim: Claim;
}

const REPORT_FILE = /\.(pdf|x?html?|txt)$/i;
const LIST_FILE = /\.(csv|tsv|xlsx)$/i;
/** Hidden files, and the folders that archivers and a browser's "save page" leave beside a report. */
const BY_PRODUCT = /(^|[/\\])(\.|__MACOSX|[^/\\]*_files[/\\])/;
/** EDGAR's name for the later files of one filing, such as its exhibit 13. */
const LATER_PART = /_d\d+(?=\.htm$)/;

async function expand(source: string, tally: Tally, encoding?: string): Promise<ListedReport[]> {
  const info = await stat(source).catch(() => undefined);
  if (!info) {
    const advice = /^[A-Z-]{2,4}:/i.test(source)
      ? "To download a company's reports, put --fetch before it."
      : undefined;
    refuse("There is no such file or folder.", advice ?? "Check the path.");
  }
  if (info.isDirectory()) {
    const names = (await readdir(source, { recursive: true })).filter(
      (name) => REPORT_FILE.test(name) && !BY_PRODUCT.test(name),
    );
    if (names.length === 0) refuse("The folder holds no .pdf, .html, .htm or .txt file.", "Check the path.");
    return names.sort().map((name) => ({ path: join(source, name), claim: {} }));
  }
  if (!info.isFile()) refuse("It is not an ordinary file.", "Save the report to a file, and load that.");
  if (!LIST_FILE.test(source)) return [{ path: source, claim: {} }];
  const { items, faults } = await readReportList(source, encoding);
  tally.failRows(source, faults);
  return items;
}

function laterParts(path: string): string[] {
  const parts: string[] = [];
  for (let number = 2; path.endsWith(".htm"); number++) {
    const part = path.replace(/\.htm$/, `_d${number}.htm`);
    if (!existsSync(part)) break;
    parts.push(part);
  }
  return parts;
}

/** The reports that files, folders and lists stand for, in order. `flags` fill in what a list's row leaves blank. */
export async function findFiles(
  sources: string[],
  { claim: flags = {}, exhibits = [], encoding }: { claim?: Claim; exhibits?: string[]; encoding?: string },
  tally: Tally,
): Promise<ReportFiles[]> {
  const found: ListedReport[][] = [];
  for (const source of sources) {
    try {
      found.push(await expand(source, tally, encoding));
    } catch (error) {
      tally.fail({ label: source }, error);
    }
  }
  const paths = new Set(found.flat().map(({ path }) => resolve(path)));
  const reports = found
    .flat()
    .filter(({ path }) => !LATER_PART.test(path) || !paths.has(resolve(path.replace(LATER_PART, ""))));
  if (reports.length > 1 && (flags.reportType || flags.sourceUrl || flags.title || exhibits.length > 0)) {
    refuse(
      `--report-type, --title, --source-url and --exhibit describe one report, but ${reports.length} were given.`,
      "Load them one at a time, or write a CSV list with the columns file,market,stockCode,stockName,reportType.",
    );
  }
  return reports.map(({ path, claim }) => ({
    label: path,
    paths: [path, ...(exhibits.length > 0 ? exhibits : laterParts(path))],
    claim: withFileName({ ...flags, ...claim }, basename(path)),
  }));
}
