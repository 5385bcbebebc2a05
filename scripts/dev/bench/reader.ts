// Opens a cell in the middle of a long PDF with an empty browser cache, and counts every byte that the server sends.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createWriteStream, statSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { join } from "node:path";
import { execaNode } from "execa";
import PDFDocument from "pdfkit";
import { placeUrl } from "../../../src/core/citation.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { startTemporaryServer } from "../../server/temporary-server.ts";
import { launchBrowser } from "../shared/chromium.ts";
import { report, time } from "../shared/measure.ts";

const PAGE_COUNT = 700;
const CITED_PAGE = 350;
/** A square of noise this wide on each page brings the file to 40 MB. */
const PICTURE_PIXELS = 240;
const MAX_TRANSFER_MB = 3;
const MEGABYTE = 1e6;

const amountOf = (page: number, row: number): string => (page * 10_000 + row).toLocaleString("en-US");

/** The hard case for reading by range: the pages' dictionaries are spread over the file, and listed in one array. */
async function writeLongPdf(path: string): Promise<void> {
  const pdf = new PDFDocument({ autoFirstPage: false });
  const file = pdf.pipe(createWriteStream(path));
  for (let page = 1; page <= PAGE_COUNT; page++) {
    pdf.addPage().fontSize(10);
    for (let row = 0; row < 20; row++) {
      pdf.text(`Fictional depot ${row}`, 72, 72 + 16 * row).text(amountOf(page, row), 400, 72 + 16 * row);
    }
    const shape = { Width: PICTURE_PIXELS, Height: PICTURE_PIXELS, BitsPerComponent: 8, ColorSpace: "DeviceGray" };
    const picture = pdf.ref({ Type: "XObject", Subtype: "Image", ...shape });
    picture.end(randomBytes(PICTURE_PIXELS ** 2));
    pdf.page.xobjects.Noise = picture;
    pdf.addContent("q 200 0 0 200 72 450 cm /Noise Do Q");
  }
  pdf.end();
  await once(file, "finish");
}

/** Stands between the browser and the server, so that headers and the requests of pdf.js's worker count too. */
async function openMeter(origin: string): Promise<{ port: number; bytes(): number; close(): void }> {
  const { hostname, port } = new URL(origin);
  let bytes = 0;
  const meter = createServer((browser) => {
    const server = connect(Number(port), hostname).on("data", (chunk) => {
      bytes += chunk.length;
    });
    browser.on("error", () => server.destroy()).pipe(server);
    server.on("error", () => browser.destroy()).pipe(browser);
  });
  await once(meter.listen(0, "127.0.0.1"), "listening");
  return { port: (meter.address() as AddressInfo).port, bytes: () => bytes, close: () => meter.close() };
}

async function measureVisit(link: URL): Promise<void> {
  const meter = await openMeter(link.origin);
  const browser = await launchBrowser();
  try {
    const tab = await browser.newPage();
    let ranges = 0;
    tab.on("response", (response) => {
      if (response.status() === 206) ranges++;
    });
    const metered = Object.assign(new URL(link), { port: meter.port });
    const ms = await time(() => tab.goto(metered.href).then(() => tab.waitForSelector(".lit", { timeout: 120_000 })));
    await tab.waitForLoadState("networkidle");
    const megabytes = meter.bytes() / MEGABYTE;
    report(`page ${CITED_PAGE} lit`, `${megabytes.toFixed(2)} MB with ${ranges} ranges, in ${ms.toFixed(0)} ms`, {
      text: `under ${MAX_TRANSFER_MB} MB`,
      met: megabytes < MAX_TRANSFER_MB,
    });
  } finally {
    await browser.close();
    meter.close();
  }
}

/** A Worker that held the file before answering would send its first byte about when it sent its last. */
async function measureDownload(link: URL): Promise<void> {
  const started = performance.now();
  let firstMs = 0;
  const { body } = await fetch(`${link.origin}${link.pathname}/original/1`);
  for await (const _ of body as unknown as AsyncIterable<Uint8Array>) firstMs ||= performance.now() - started;
  const allMs = performance.now() - started;
  const figure = `${firstMs.toFixed(0)} against ${allMs.toFixed(0)} ms, ${(firstMs / allMs).toFixed(2)} times`;
  report("first byte of the download against its last", figure, { text: "under 0.5", met: firstMs < allMs / 2 });
}

export async function run(): Promise<void> {
  const server = await startTemporaryServer();
  try {
    const path = join(server.dataDir, "US_FICTAA_2024a4.pdf");
    await writeLongPdf(path);
    report("file", `${(statSync(path).size / MEGABYTE).toFixed(1)} MB, ${PAGE_COUNT} pages`);
    await execaNode(join(PACKAGE_ROOT, "scripts/folio.mjs"), ["ingest", path, "--url", server.origin], {
      nodeOptions: [],
    });
    const mcp = await connectMcp(server.origin);
    const request = { stockCode: "FICTAA", reportType: "2024a4", startPage: CITED_PAGE, pageCount: 1 };
    const [, links = ""] = await callTool(mcp, "getFinancialReportPages", request);
    await mcp.close();
    const cell = {
      page: CITED_PAGE,
      row: 9,
      column: "Fictional depot 9\t".length,
      length: amountOf(CITED_PAGE, 9).length,
    };
    const link = new URL(placeUrl(JSON.parse(links).urls[0], cell));
    await measureVisit(link);
    await measureDownload(link);
  } finally {
    await server.stop();
  }
}
