import type { Company } from "../../src/core/company.ts";
import type { ReportHeader } from "../../src/core/document.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { LibraryClient } from "../library/client.ts";
import { reportName } from "../library/selection.ts";
import { type ChartObject, type Counts, noCounts } from "./format.ts";
import { readExport } from "./read.ts";

const CHARTS_PER_REQUEST = 40;
const CHART_CHARACTERS_PER_REQUEST = 2_000_000;

/** What a first reading of the whole file found. */
export interface CheckedExport {
  file: string;
  companies: Company[];
  headers: ReportHeader[];
  counts: Counts;
}

/** Reads the file to its end and writes nothing, so that a damaged export changes nothing. */
export async function checkExport(file: string): Promise<CheckedExport> {
  const checked: CheckedExport = { file, companies: [], headers: [], counts: noCounts() };
  for await (const entry of readExport(file)) {
    if (entry.type === "company") checked.companies.push(entry.company);
    if (entry.type === "report") checked.headers.push(entry.report.header);
    if (entry.type === "end") checked.counts = entry.counts;
  }
  return checked;
}

/** The store's own copy of a report may be the only one, so another document replaces it only when asked. */
async function refuseConflicts(client: LibraryClient, headers: ReportHeader[]): Promise<void> {
  const stored = new Map((await client.listReports()).map((listing) => [reportName(listing), listing.sourceHash]));
  const conflicts = headers.filter((one) => (stored.get(reportName(one)) ?? one.sourceHash) !== one.sourceHash);
  if (conflicts.length === 0) return;
  const names = conflicts.slice(0, 10).map(reportName).join(", ");
  const more = conflicts.length > 10 ? ` and ${conflicts.length - 10} more` : "";
  const error = `The store holds another document for ${names}${more}. Nothing was imported.`;
  throw new Refusal([{ error, suggestion: "Add --force to replace the store's copies with the export's." }]);
}

/** Adds a checked export to the library. Each report lands whole, and a run that was cut short can be repeated. */
export async function importLibrary(client: LibraryClient, checked: CheckedExport, force = false): Promise<void> {
  if (!force) await refuseConflicts(client, checked.headers);
  await client.putCompanies(checked.companies);

  let objects: ChartObject[] = [];
  const sendCharts = async (): Promise<void> => {
    if (objects.length > 0) await client.request("POST", "charts", { objects });
    objects = [];
  };
  let done = 0;
  for await (const entry of readExport(checked.file)) {
    if (entry.type === "report") {
      await client.putReport(entry.report, { force });
      console.log(`[${++done}/${checked.counts.reports}] ${reportName(entry.report.header)}`);
    }
    if (entry.type !== "chart") continue;
    const size = objects.reduce((sum, { text }) => sum + text.length, entry.object.text.length);
    if (objects.length === CHARTS_PER_REQUEST || size > CHART_CHARACTERS_PER_REQUEST) await sendCharts();
    objects.push(entry.object);
  }
  await sendCharts();
}
