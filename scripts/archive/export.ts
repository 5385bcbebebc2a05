import { createWriteStream, rmSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { constants } from "node:os";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { LibraryClient } from "../library/client.ts";
import { type ChartObject, type Counts, type ExportRecord, FORMAT, noCounts, VERSION } from "./format.ts";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Some line readers, Node's among them, also break at the two Unicode separators that JSON leaves as they are. */
function line(record: ExportRecord): string {
  return `${JSON.stringify(record).replace(/[\u2028\u2029]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`)}\n`;
}

async function* chartObjects(client: LibraryClient): AsyncGenerator<ChartObject> {
  for (let path: string | undefined = "charts"; path; ) {
    const { objects, after }: { objects: ChartObject[]; after?: string } = await client.request("GET", path);
    yield* objects;
    path = after && `charts?after=${encodeURIComponent(after)}`;
  }
}

/** A document that has been removed since it was listed is left out. */
async function* documentLines(client: LibraryClient, id: string, counts: Counts): AsyncGenerator<string> {
  const document = await client.getDocument(id);
  if (!document) return;
  const { header, analysis, pages, stored } = document;
  // The files are opened before anything is written, since a removal can still take them away until then.
  const files = await Promise.all((header.originals ?? []).map((original) => client.getOriginal(original)));
  const hasFiles = files.every((file) => file !== undefined);
  const { linkKey, loadedAt, forced, analyserVersion, isBest } = stored;
  counts.reports += 1;
  counts.pages += pages.length;
  yield line({
    type: "report",
    header: hasFiles ? header : { ...header, originals: undefined },
    analysis,
    pageCount: pages.length,
    lineage: { id, linkKey, loadedAt, force: forced, analyserVersion },
    isBest,
  });
  for (const page of pages) yield line({ type: "page", page });
  for (const file of files) {
    if (!hasFiles) await file?.cancel();
    else
      for await (const bytes of file ?? [])
        yield line({ type: "bytes", base64: Buffer.from(bytes).toString("base64") });
  }
}

async function* lines(client: LibraryClient, withCharts: boolean, counts: Counts): AsyncGenerator<string> {
  yield `${JSON.stringify({ format: FORMAT, version: VERSION })}\n`;
  // Listed first: a report that is loaded meanwhile is then left out, and never exported without its company.
  const listed = await client.listDocuments();
  const companies = await client.listCompanies();
  counts.companies = companies.length;
  yield companies.map((company) => line({ type: "company", company })).join("");

  for (const { id } of listed) yield* documentLines(client, id, counts);
  for await (const object of withCharts ? chartObjects(client) : []) {
    counts.charts += 1;
    yield line({ type: "chart", object });
  }
  yield line({ type: "end", counts });
}

/** Streams the library to a file, a report at a time. The file gets its name only once it is whole. */
export async function exportLibrary(client: LibraryClient, file: string, { charts = false } = {}): Promise<Counts> {
  const counts = noCounts();
  const draft = `${file}.${process.pid}.partial`;
  await mkdir(dirname(file), { recursive: true });
  const abandon = (signal: NodeJS.Signals): never => {
    rmSync(draft, { force: true });
    process.exit(128 + constants.signals[signal]);
  };
  for (const signal of STOP_SIGNALS) process.on(signal, abandon);
  try {
    // Most of an export is originals that are compressed already, so a harder try would gain little.
    await pipeline(lines(client, charts, counts), createGzip({ level: 1 }), createWriteStream(draft, { flush: true }));
    await rename(draft, file);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, abandon);
    await rm(draft, { force: true });
  }
  return counts;
}
