import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { createGunzip } from "node:zlib";
import type { Report } from "../../src/core/document.ts";
import { refuse } from "../../src/core/refusal.ts";
import { type ExportRecord, noCounts, recordSchema, startSchema, VERSION } from "./format.ts";

export type Entry = Exclude<ExportRecord, { type: "report" | "page" }> | { type: "report"; report: Report };

function refuseDamaged(file: string, cause: string): never {
  return refuse(`${file} is damaged: ${cause}.`, "Copy the file again, or make a new export.");
}

function refuseForeign(file: string): never {
  return refuse(`${file} is not a Folio export.`, "Give a file as `folio export` wrote it, still compressed.");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function* readLines(file: string): AsyncGenerator<string> {
  if (!existsSync(file)) refuse(`${file} does not exist.`, "Give a file that `folio export` wrote, or its folder.");
  const input = pipeline(createReadStream(file), createGunzip(), () => {});
  try {
    yield* createInterface({ input });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith("Z_")) throw error;
    if (message === "incorrect header check") refuseForeign(file);
    refuseDamaged(file, code === "Z_BUF_ERROR" ? "it is cut off" : message);
  } finally {
    // The line reader passes errors on, and nobody listens to it any more.
    input
      .removeAllListeners("error")
      .on("error", () => {})
      .destroy();
  }
}

function checkStart(file: string, text: string): void {
  const { version } = startSchema.safeParse(parseJson(text)).data ?? refuseForeign(file);
  if (version > VERSION) {
    refuse(
      `${file} has export format ${version}, and this release of Folio reads up to ${VERSION}.`,
      "Upgrade Folio and import it again.",
    );
  }
}

async function* readRecords(file: string): AsyncGenerator<ExportRecord> {
  let number = 0;
  for await (const text of readLines(file)) {
    if (++number === 1) {
      checkStart(file, text);
      continue;
    }
    const { data, error } = recordSchema.safeParse(parseJson(text));
    yield data ?? refuseDamaged(file, `line ${number} has a bad ${error.issues[0]?.path.join(".") || "record"}`);
  }
}

/** Streams an export's companies, whole reports and charts, and refuses a file that is not whole. */
export async function* readExport(file: string): AsyncGenerator<Entry> {
  const counts = noCounts();
  let open: { report: Report; pageCount: number } | undefined;
  let ended = false;
  for await (const record of readRecords(file)) {
    if (ended) refuseDamaged(file, "it goes on after its end");
    if (open && record.type === "page") {
      counts.pages += 1;
      if (open.report.pages.push(record.page) < open.pageCount) continue;
      yield { type: "report", report: open.report };
      open = undefined;
    } else if (open || record.type === "page") {
      refuseDamaged(file, `report ${counts.reports} has the wrong number of pages`);
    } else if (record.type === "report") {
      counts.reports += 1;
      open = { report: { header: record.header, analysis: record.analysis, pages: [] }, pageCount: record.pageCount };
    } else if (record.type === "end") {
      ended = isDeepStrictEqual(record.counts, counts) || refuseDamaged(file, "some of its records are missing");
      yield record;
    } else {
      counts[record.type === "company" ? "companies" : "charts"] += 1;
      yield record;
    }
  }
  if (!ended) refuseDamaged(file, "it is cut off");
}
