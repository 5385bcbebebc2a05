import { MAX_SERVER_CELLS, MAX_SERVER_CHARACTERS, MAX_SERVER_FILE_BYTES, MAX_SERVER_PAGES } from "../core/job.ts";
import { fileFromBytes, type ReadDocument, type ReadOptions, readFiles } from "../extract/read/read-files.ts";
import { TooLarge } from "../sources/service.ts";

export interface FileInMemory {
  name: string;
  bytes: Uint8Array;
}

const MEGABYTE = 1024 * 1024;
const CELL_OR_LINE_END = /[\t\n]/;

function checkLimit(amount: number, limit: number, unit: string): void {
  if (amount <= limit) return;
  const error = `The document has over ${limit.toLocaleString("en-US")} ${unit}, which is more than the server can read.`;
  throw new TooLarge([{ error, suggestion: "Load it from your computer with: folio ingest FILE --url URL" }]);
}

/** Reads a document's files, and refuses one that is too large for a Worker as soon as that can be known. */
export async function readWithinLimits(files: FileInMemory[], { openPdf }: ReadOptions): Promise<ReadDocument> {
  const size = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  checkLimit(size / MEGABYTE, MAX_SERVER_FILE_BYTES / MEGABYTE, "MB");
  const read = await readFiles(
    files.map(({ name, bytes }) => fileFromBytes(name, bytes)),
    {
      async openPdf(file) {
        const engine = await openPdf(file);
        return {
          ...engine,
          async *batches() {
            for await (const batch of engine.batches()) {
              checkLimit(batch.totalPages, MAX_SERVER_PAGES, "pages");
              yield batch;
            }
          },
        };
      },
    },
  );
  // Analysing and indexing the pages takes several times the memory of their text.
  const characters = read.pages.reduce((sum, { text }) => sum + text.length, 0);
  checkLimit(read.pages.length, MAX_SERVER_PAGES, "pages");
  checkLimit(characters, MAX_SERVER_CHARACTERS, "characters of text");
  const cells = read.pages.reduce((sum, { text }) => sum + text.split(CELL_OR_LINE_END).length, 0);
  checkLimit(cells, MAX_SERVER_CELLS, "lines and table cells");
  // A copy has no spare room in its lists, and no strings that keep a part of the file in memory.
  for (const [index, page] of read.pages.entries()) read.pages[index] = JSON.parse(JSON.stringify(page));
  return read;
}
