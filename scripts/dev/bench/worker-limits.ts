import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import {
  MAX_SERVER_CELLS,
  MAX_SERVER_CHARACTERS,
  MAX_SERVER_FILE_BYTES,
  MAX_SERVER_PAGES,
} from "../../../src/core/job.ts";
import { type BenchOptions, scaled } from "../shared/measure.ts";
import { startMeteredRuntime } from "../shared/metered-runtime.ts";
import { reportText } from "./stress/fictional-files.ts";
import { jobFaults, uploadFile, waitForJobs } from "./stress/jobs.ts";
import { reportMemory } from "./stress/memory.ts";

const SPARE_BYTES = 10_000;
const PROSE = "The fictional kites of this segment were sold with string, and their prices rose a little in the year.";
const TABLE_ROWS = 16;

/** Each page's lines as cells: a table, and then prose up to the page's share of the limits on cells and on text. */
function pagesOf(pageCount: number): string[][][] {
  return reportText("FICTAA", { revision: 0, pageCount })
    .split("\f")
    .map((page) => {
      const lines = page.split("\n", 4 + TABLE_ROWS).map((line) => line.trim().split(/ {2,}/));
      const count = MAX_SERVER_CELLS / MAX_SERVER_PAGES - lines.flat().length;
      const room = MAX_SERVER_CHARACTERS / MAX_SERVER_PAGES - lines.flat().join(" ").length;
      const prose = PROSE.slice(0, Math.floor(room / count) - 1);
      return [...lines, ...Array.from({ length: count }, () => [prose])];
    });
}

/** The rest of its size is a stream that no page uses, as pictures would be to a reader of text. */
async function pdfOf(pages: string[][][], size: number): Promise<Buffer> {
  const write = (padding: number): Promise<Buffer> => {
    const pdf = new PDFDocument({ autoFirstPage: false, compress: false });
    for (const lines of pages) {
      pdf.addPage({ margin: 0 }).fontSize(7).text(" ", 0, 0);
      for (const [row, cells] of lines.entries()) {
        for (const [column, cell] of cells.entries()) {
          const x = column === 0 && !/^\d{4}$/.test(cell) ? 40 : 560 - 70 * (cells.length - column);
          pdf.addContent(`BT /F1 7 Tf 1 0 0 -1 ${x} ${30 + 9 * row} Tm (${cell}) Tj ET`);
        }
      }
    }
    pdf.ref({}).end(Buffer.alloc(padding, "x"));
    pdf.end();
    return buffer(pdf);
  };
  return write(Math.max(1, size - (await write(1)).length));
}

/** The rest of its size is the cells' styles, as in real filings. */
function htmlOf(pages: string[][][], size: number): Buffer {
  const write = (style: string): string => {
    const line = (cells: string[]): string =>
      `<tr>${cells.map((cell) => `<td class="${style}">${cell}</td>`).join("")}</tr>`;
    const tables = pages.map((lines) => `<table>${lines.map(line).join("")}</table>`);
    return `<html><body>${tables.join('<hr style="page-break-after:always">')}</body></html>`;
  };
  return Buffer.from(write("x".repeat(Math.max(0, (size - write("").length) / pages.flat(2).length))));
}

/** Documents at every limit at once, in one Worker, so that the filing is read beside the memory that the PDF engine keeps. */
export async function run(options: BenchOptions): Promise<void> {
  const [pages, size] = [
    pagesOf(scaled(options, MAX_SERVER_PAGES)),
    scaled(options, MAX_SERVER_FILE_BYTES) - SPARE_BYTES,
  ];
  const files = { "US_FICTAA_2024a4.pdf": await pdfOf(pages, size), "US_FICTAA_2024a4.html": htmlOf(pages, size) };
  const runtime = await startMeteredRuntime();
  try {
    for (const [name, bytes] of Object.entries(files)) {
      const what = `${name}, ${(bytes.length / 2 ** 20).toFixed(1)} MB and ${pages.length} pages`;
      await reportMemory(what, runtime, async () => {
        await uploadFile(runtime.origin, name, bytes);
        const faults = jobFaults(await waitForJobs(runtime.origin));
        if (faults.length > 0) throw new Error(faults.join("\n"));
      });
    }
  } finally {
    await runtime.stop();
  }
}
