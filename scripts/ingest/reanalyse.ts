import { isDeepStrictEqual } from "node:util";
import pMap from "p-map";
import type { Analysis } from "../../src/core/analysis.ts";
import type { StoredDocument } from "../../src/core/document.ts";
import { analyse } from "../../src/extract/analyse.ts";
import type { LibraryClient } from "../library/client.ts";
import { reportName } from "../library/selection.ts";
import { count, type Outcome, type Output, Tally } from "./tally.ts";

/** One is analysed while another is on its way to or from the server. */
const DOCUMENTS_AT_ONCE = 2;

/** The library keeps figures by metric, and JSON keeps no undefined field. */
function comparable({ figures, missing, ...rest }: Analysis): unknown {
  const byMetric = (a: { metric: string }, b: { metric: string }): number => a.metric.localeCompare(b.metric);
  return JSON.parse(
    JSON.stringify({ ...rest, figures: figures.toSorted(byMetric), missing: missing.toSorted(byMetric) }),
  );
}

async function reanalyseOne(client: LibraryClient, listed: StoredDocument, dryRun: boolean): Promise<Outcome> {
  const name = reportName(listed);
  const skipped: Outcome = { status: "skipped", detail: `${name}: it was removed or loaded again meanwhile` };
  const document = await client.getDocument(listed.id);
  if (!document) return skipped;
  const { header, pages, stored } = document;
  const analysis = analyse(pages, header);
  // The index is written even when the analysis is the same, since a new release may index differently.
  const landed =
    dryRun || (await client.putDocument({ header, analysis, pages }, { id: stored.id, expectedCopy: stored.copy }));
  if (!landed) return skipped;
  const isSame = isDeepStrictEqual(comparable(analysis), comparable(document.analysis));
  const change = isSame ? "outline and figures as before" : `changed, with ${document.analysis.figures.length} before`;
  return {
    status: "reanalysed",
    detail: `${name}: ${count(analysis.figures.length, "figure")}; ${change}`,
    pages: pages.length,
  };
}

/** Works out each document's outline, tables, figures and index again from its stored pages, and swaps it in whole. */
export async function reanalyse(
  client: LibraryClient,
  documents: StoredDocument[],
  { dryRun = false, output = console }: { dryRun?: boolean; output?: Output } = {},
): Promise<Tally> {
  const tally = new Tally(output, dryRun);
  tally.expected = documents.length;
  const attempt = (document: StoredDocument): Promise<void> => {
    const task = { label: reportName(document) };
    return tally.attempt(task, async () => tally.record(task, await reanalyseOne(client, document, dryRun)));
  };
  await pMap(documents, attempt, { concurrency: DOCUMENTS_AT_ONCE });
  return tally;
}
