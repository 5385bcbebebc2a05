// For benchmarks that load one revision of a few reports after another, and interrupt each load.
import { setTimeout as sleep } from "node:timers/promises";
import { LibraryClient } from "../../../library/client.ts";
import { connectMcp } from "../../../server/mcp-client.ts";
import { fictionalCodes, fileNameOf, prepareReport, reportText, revisionMark } from "./fictional-files.ts";
import { missingParts } from "./wholeness.ts";

export const CODES = fictionalCodes(3);

/** Which companies have this revision, and what is wrong with it or with the documents that were there before. */
export async function inspect(
  origin: string,
  revision: number,
  earlierIds: string[],
): Promise<{ ids: string[]; faults: string[] }> {
  const [library, mcp] = [new LibraryClient(origin), await connectMcp(origin)];
  const stored = await library.listDocuments();
  const ids = stored.map(({ id }) => id);
  const faults = earlierIds.filter((id) => !ids.includes(id)).map((id) => `${id} has gone`);
  for (const code of CODES) {
    const own = stored.filter(({ stockCode }) => stockCode === code);
    const added = own.filter(({ id }) => !earlierIds.includes(id));
    if (own.filter(({ isBest }) => isBest).length !== 1) faults.push(`${code} has no single best document`);
    if (added.length > 1) faults.push(`${code} is doubled`);
    for (const document of added) {
      const expected = await prepareReport(fileNameOf(code), reportText(code, { revision }));
      const missing = await missingParts({ library, mcp }, document, expected, revisionMark(revision));
      if (missing.length > 0) faults.push(`${code} lacks its ${missing.join(", ")}`);
    }
  }
  await mcp.close();
  return { ids, faults };
}

/** Settles when an ingestion of this revision has stored its first original, which comes before the first page. */
export async function firstWrite(origin: string, revision: number, ingestion: Promise<unknown>): Promise<void> {
  const library = new LibraryClient(origin);
  const reports = await Promise.all(
    CODES.map((code) => prepareReport(fileNameOf(code), reportText(code, { revision }))),
  );
  const ended = ingestion.then(() => true);
  while (!(await Promise.race([ended, sleep(10, false)]))) {
    for (const original of reports.flatMap(({ header }) => header.originals ?? [])) {
      const file = await library.getOriginal(original);
      if (file) return file.cancel();
    }
  }
}
