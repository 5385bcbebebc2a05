import { createWriteStream, rmSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { LibraryClient } from "../library/client.ts";
import { type ChartObject, type Counts, type ExportRecord, FORMAT, noCounts, VERSION } from "./format.ts";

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

async function* lines(client: LibraryClient, withCharts: boolean, counts: Counts): AsyncGenerator<string> {
  yield `${JSON.stringify({ format: FORMAT, version: VERSION })}\n`;
  // Listed first: a report that is loaded meanwhile is then left out, and never exported without its company.
  const listings = await client.listReports();
  const companies = await client.listCompanies();
  counts.companies = companies.length;
  yield companies.map((company) => line({ type: "company", company })).join("");

  for (const listing of listings) {
    const { header, analysis, pages } = await client.getReport(listing);
    counts.reports += 1;
    counts.pages += pages.length;
    yield line({ type: "report", header, analysis, pageCount: pages.length });
    for (const page of pages) yield line({ type: "page", page });
  }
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
  const abandon = (): never => {
    rmSync(draft, { force: true });
    process.exit(130);
  };
  process.on("SIGINT", abandon);
  try {
    await pipeline(lines(client, charts, counts), createGzip(), createWriteStream(draft, { flush: true }));
    await rename(draft, file);
  } finally {
    process.off("SIGINT", abandon);
    await rm(draft, { force: true });
  }
  return counts;
}
