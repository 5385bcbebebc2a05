import type { Company } from "../../src/core/company.ts";
import type { DocumentHeader, StoredDocument } from "../../src/core/document.ts";
import { refuse } from "../../src/core/refusal.ts";
import { NO_COPY } from "../../src/core/upload.ts";
import type { LibraryClient } from "../library/client.ts";
import { companyName, reportName } from "../library/selection.ts";
import { type ChartObject, type Counts, noCounts } from "./format.ts";
import { type ExportedDocument, readExport } from "./read.ts";

const CHARTS_PER_REQUEST = 40;
const CHART_CHARACTERS_PER_REQUEST = 2_000_000;
const CONFLICTS_NAMED = 10;

/** What a first reading of the whole file found. */
export interface CheckedExport {
  file: string;
  companies: Company[];
  headers: DocumentHeader[];
  counts: Counts;
}

/** Reads the file to its end and writes nothing, so that a damaged export changes nothing. */
export async function checkExport(file: string): Promise<CheckedExport> {
  const checked: CheckedExport = { file, companies: [], headers: [], counts: noCounts() };
  for await (const entry of readExport(file)) {
    if (entry.type === "company") checked.companies.push(entry.company);
    if (entry.type === "report") checked.headers.push(entry.header);
    if (entry.type === "end") checked.counts = entry.counts;
  }
  return checked;
}

const periodKey = (header: DocumentHeader): string => `${companyName(header)} ${header.reportType ?? ""}`;
const fileKey = (header: DocumentHeader): string => `${periodKey(header)} ${header.sourceHash}`;

/** The export would change what a period's name stands for when the store's best document is not among its own. */
function refuseConflicts(stored: StoredDocument[], headers: DocumentHeader[]): void {
  const [periods, files] = [new Set(headers.map(periodKey)), new Set(headers.map(fileKey))];
  const conflicts = stored.filter((one) => one.isBest && periods.has(periodKey(one)) && !files.has(fileKey(one)));
  if (conflicts.length === 0) return;
  const names = conflicts.slice(0, CONFLICTS_NAMED).map(reportName).join(", ");
  const more = conflicts.length > CONFLICTS_NAMED ? ` and ${conflicts.length - CONFLICTS_NAMED} more` : "";
  refuse(
    `The store holds another document for ${names}${more}. Nothing was imported.`,
    "Add --force to make the export's documents the best of their periods.",
  );
}

/** Lands one document without undoing any later write, and returns what became of it. */
async function addDocument(
  client: LibraryClient,
  exported: ExportedDocument,
  stored?: StoredDocument,
): Promise<string> {
  const { header, files, lineage } = exported;
  if (stored) {
    if (!stored.originals && header.originals)
      await client.changeDocument(stored.id, { originals: header.originals }, files);
    return " (in the store already)";
  }
  // An export of format 1 does not say when a report was loaded, but it was before anything loaded since.
  const loadedAt = lineage.loadedAt ?? 0;
  const landed = await client.putDocument(exported, { ...lineage, loadedAt, files, expectedCopy: NO_COPY });
  return landed ? "" : " (skipped: it was loaded meanwhile)";
}

/** Replaces the store's copy, if any, and makes the export's best document the best of its period. */
async function forceDocument(
  client: LibraryClient,
  exported: ExportedDocument,
  isPeriodStored: boolean,
): Promise<string> {
  const asBest = exported.isBest && isPeriodStored ? { force: true, loadedAt: undefined } : {};
  await client.putDocument(exported, { ...exported.lineage, ...asBest, files: exported.files });
  return "";
}

/** Adds a checked export to the library. Each document lands whole, and a run that was cut short can be repeated. */
export async function importLibrary(client: LibraryClient, checked: CheckedExport, force = false): Promise<void> {
  const atStart = await client.listDocuments();
  if (!force) refuseConflicts(atStart, checked.headers);
  const byFile = new Map(atStart.map((document) => [fileKey(document), document]));
  const storedPeriods = new Set(atStart.map(periodKey));
  await client.putCompanies(checked.companies);

  let objects: ChartObject[] = [];
  const sendCharts = async (): Promise<void> => {
    if (objects.length > 0) await client.request("POST", "charts", { objects });
    objects = [];
  };
  let done = 0;
  for await (const entry of readExport(checked.file)) {
    if (entry.type === "report") {
      const note = force
        ? await forceDocument(client, entry, storedPeriods.has(periodKey(entry.header)))
        : await addDocument(client, entry, byFile.get(fileKey(entry.header)));
      const name = reportName({ ...entry.header, id: entry.lineage.id, isBest: entry.isBest });
      console.log(`[${++done}/${checked.counts.reports}] ${name}${note}`);
    }
    if (entry.type !== "chart") continue;
    const size = objects.reduce((sum, { text }) => sum + text.length, entry.object.text.length);
    if (objects.length === CHARTS_PER_REQUEST || size > CHART_CHARACTERS_PER_REQUEST) await sendCharts();
    objects.push(entry.object);
  }
  await sendCharts();
}
