import type { Analysis } from "../../../src/core/analysis.ts";
import type { Company } from "../../../src/core/company.ts";
import type { ReportKey } from "../../../src/core/identifiers.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { type Identity, identifyReport } from "../../../src/extract/identify/identify.ts";
import { completeKey, isComplete } from "../../../src/extract/identify/settle.ts";
import type { readFiles } from "../../../src/extract/read/read-files.ts";
import { buildIndex, type ReportIndex } from "../../../src/search/index/build-index.ts";
import { readPaths } from "./read-paths.ts";

/** `key`, `analysis` and `index` are there when what was given and what the file says make a whole key. */
export interface ReadReport extends Awaited<ReturnType<typeof readFiles>> {
  identity: Identity;
  key?: ReportKey;
  analysis?: Analysis;
  index?: ReportIndex;
}

/** All the heavy work on one report, so that a reader process can do it. */
export async function readReport(
  paths: string[],
  given: Partial<ReportKey>,
  companies: Company[],
): Promise<ReadReport> {
  const read = await readPaths(paths);
  const { pages } = read;
  const identity = identifyReport(pages, companies);
  const key = completeKey(identity, given);
  if (!isComplete(key)) return { ...read, identity };
  const analysis = analyse(pages, key);
  const header = { ...key, kind: "periodic_report" as const, sourceHash: "" };
  return { ...read, identity, key, analysis, index: buildIndex({ header, analysis, pages }) };
}
