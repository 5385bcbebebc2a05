import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { isDeepStrictEqual } from "node:util";
import { createGunzip } from "node:zlib";
import type { Document, Original } from "../../src/core/document.ts";
import type { Page } from "../../src/core/page.ts";
import { refuse } from "../../src/core/refusal.ts";
import { reportName } from "../library/selection.ts";
import { type DocumentRecord, type ExportRecord, noCounts, recordSchema, startSchema, VERSION } from "./format.ts";

/** `files` are the bytes of the header's originals. */
export type ExportedDocument = DocumentRecord & Document & { files: Blob[] };

export type Entry = Exclude<ExportRecord, { type: "report" | "page" | "bytes" }> | ExportedDocument;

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

type NextRecord = () => Promise<ExportRecord>;

async function readOriginal(file: string, original: Original, next: NextRecord): Promise<Blob> {
  const pieces: Buffer<ArrayBuffer>[] = [];
  const hash = createHash("sha256");
  for (let size = 0; size < original.size; ) {
    const record = await next();
    if (record.type !== "bytes") break;
    const piece = Buffer.from(record.base64, "base64");
    pieces.push(piece);
    hash.update(piece);
    size += piece.length;
  }
  if (hash.digest("hex") !== original.hash) refuseDamaged(file, `the original ${original.name} is not whole`);
  return new Blob(pieces);
}

async function readDocument(file: string, opening: DocumentRecord, next: NextRecord): Promise<ExportedDocument> {
  const pages: Page[] = [];
  while (pages.length < opening.pageCount) {
    const record = await next();
    if (record.type !== "page") refuseDamaged(file, `${reportName(opening.header)} has the wrong number of pages`);
    pages.push(record.page);
  }
  const files: Blob[] = [];
  for (const original of opening.header.originals ?? []) files.push(await readOriginal(file, original, next));
  return { ...opening, pages, files };
}

/** Streams an export's companies, whole documents and charts, and refuses a file that is not whole. */
export async function* readExport(file: string): AsyncGenerator<Entry> {
  const records = readRecords(file);
  const next: NextRecord = async () => (await records.next()).value ?? refuseDamaged(file, "it is cut off");
  const counts = noCounts();
  try {
    let record = await next();
    for (; record.type !== "end"; record = await next()) {
      if (record.type === "page" || record.type === "bytes") {
        refuseDamaged(file, `report ${counts.reports} has the wrong number of pages or bytes`);
      }
      if (record.type === "report") {
        counts.reports += 1;
        counts.pages += record.pageCount;
        yield await readDocument(file, record, next);
      } else {
        counts[record.type === "company" ? "companies" : "charts"] += 1;
        yield record;
      }
    }
    if (!isDeepStrictEqual(record.counts, counts)) refuseDamaged(file, "some of its records are missing");
    if (!(await records.next()).done) refuseDamaged(file, "it goes on after its end");
    yield record;
  } finally {
    await records.return(undefined);
  }
}
