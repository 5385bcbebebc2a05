import { isDeepStrictEqual } from "node:util";
import pMap from "p-map";
import type { ReportKey } from "../../src/core/identifiers.ts";
import { analyse } from "../../src/extract/analyse.ts";
import type { LibraryClient } from "../library/client.ts";
import { reportName } from "../library/selection.ts";
import { count, type Output, Tally } from "./tally.ts";

/** One is analysed while another is on its way to or from the server. */
const REPORTS_IN_HAND = 2;

/** Works out each report's outline, figures and index again from its stored pages. Each is swapped in whole. */
export async function reanalyse(
  client: LibraryClient,
  reports: ReportKey[],
  { dryRun = false, output = console }: { dryRun?: boolean; output?: Output } = {},
): Promise<Tally> {
  const tally = new Tally(output, dryRun);
  tally.expected = reports.length;
  const refresh = (key: ReportKey): Promise<void> => {
    const task = { label: reportName(key) };
    return tally.attempt(task, async () => {
      const stored = await client.getReport(key);
      const analysis = analyse(stored.pages, stored.header);
      // The index is written even when the analysis is the same, since a new release may index differently.
      if (!dryRun) await client.putReport({ ...stored, analysis });
      const isSame = isDeepStrictEqual(JSON.parse(JSON.stringify(analysis)), stored.analysis);
      const change = isSame
        ? "outline and figures as before"
        : `changed, with ${stored.analysis.figures.length} before`;
      const detail = `${task.label}: ${count(analysis.figures.length, "figure")}; ${change}`;
      tally.record(task, { status: "reanalysed", detail, pages: stored.pages.length });
    });
  };
  await pMap(reports, refresh, { concurrency: REPORTS_IN_HAND });
  return tally;
}
