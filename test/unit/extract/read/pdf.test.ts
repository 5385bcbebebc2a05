import { truncateSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { readPages, readPaths } from "../../../../scripts/ingest/readers/read-paths.ts";
import { MAX_PAGES } from "../../../../src/core/document.ts";
import { MAX_PDF_BYTES } from "../../../../src/extract/read/limits.ts";
import { readPdf } from "../../../../src/extract/read/pdf/read-pdf.ts";
import { type Draw, drawRows, makePdf, scratchFiles } from "../../../support/pdf.ts";

const save = scratchFiles();
const read = async (pages: Draw[], options?: PDFKit.PDFDocumentOptions) =>
  readPages(save("report.pdf", await makePdf(pages, options)));
const texts = async (pages: Draw[]) => (await read(pages)).map((page) => page.text);

const ROWS = [
  ["Revenue", "1,200", "1,100"],
  ["Cost of sales", "(700)", "(650)"],
];
const TEXT = "Revenue\t1,200\t1,100\nCost of sales\t(700)\t(650)";
const table = drawRows(ROWS);
const picture: Draw = (pdf) => void pdf.rect(50, 50, 400, 600).fill("grey");

describe("a PDF's text", () => {
  it("has a row a line, with each cell's edges", async () => {
    const [page] = await read([table]);
    expect(page.text).toBe(TEXT);
    expect(page.layout[0]).toEqual([expect.closeTo(58, -1), 10, 50, 89, 300, 325, 380, 405]);
  });

  it("is in column order, whatever order it was drawn in", async () => {
    const backwards = drawRows(
      ROWS.map((row) => row.toReversed()),
      [380, 300, 50],
    );
    expect(await texts([backwards])).toEqual([TEXT]);
  });

  it("keeps currency signs and brackets with their numbers", async () => {
    const row = drawRows(
      [["Net loss", "$", "(1,234", ")", "$", "987", "12.5", "%"]],
      [50, 250, 290, 321, 340, 390, 450, 474],
    );
    expect(await texts([row])).toEqual(["Net loss\t$(1,234)\t$987\t12.5%"]);
  });

  it("has each character once where bold is made by printing it twice", async () => {
    const heading = "Total assets will be 1,100";
    const byGlyph: Draw = (pdf) => {
      let x = 50;
      for (const glyph of heading) {
        for (const shift of [0, 0.4]) pdf.text(glyph, x + shift, 60, { lineBreak: false });
        x += pdf.widthOfString(glyph);
      }
    };
    const byLine: Draw = (pdf) => void pdf.text(heading, 50, 60).text(heading, 50.4, 60.3);
    expect(await texts([byGlyph, byLine])).toEqual([heading, heading]);
  });

  it.each([90, 270])("reads a table that is turned by %i degrees under an upright heading", async (angle) => {
    const turned: Draw = (pdf) => {
      pdf.text("Annual report", 50, 20).rotate(angle, { origin: [306, 396] });
      drawRows(ROWS, [150, 300, 380], 300)(pdf);
    };
    expect(await texts([turned])).toEqual([`Annual report\n${TEXT}`]);
  });

  it.each([90, 180, 270])("reads a page that is turned by %i degrees, and keeps the angle", async (angle) => {
    const turned: Draw = (pdf) => drawRows(ROWS, [150, 300, 380], 300)(pdf.rotate(angle, { origin: [306, 396] }));
    const [page] = await read([turned]);
    expect(page.text).toBe(TEXT);
    // Turned upright, a page on its side is 792 points wide.
    const left = angle === 180 ? 150 : 240;
    expect([page.layout[0][2], page.layout[0].at(-1)]).toEqual([left, angle]);
  });

  it("sets a raised footnote number apart from its figure, and leaves other figures whole", async () => {
    const marked: Draw = (pdf) => {
      drawRows([
        ["Revenue", "812", "700"],
        ["Costs", "1,500", "1111"],
        ["Tax", "0.80", "64"],
        ["Other", "25", "300"],
      ])(pdf);
      const marks = [
        ["812", "1"],
        ["1,500", "12"],
        ["0.80", "3"],
      ];
      for (const [row, [figure, mark]] of marks.entries()) {
        const left = 300 + pdf.fontSize(10).widthOfString(figure);
        pdf.fontSize(6).text(mark, left, 59 + 14 * row, { lineBreak: false });
      }
    };
    const inOrder: Draw = (pdf) => {
      pdf
        .text("Revenue", 50, 60)
        .text("812", 300, 60)
        .fontSize(6)
        .text("1", 316.7, 59)
        .fontSize(10)
        .text("700", 380, 60);
      drawRows(
        [
          ["Costs", "500", "1111"],
          ["Tax", "20", "16"],
        ],
        undefined,
        74,
      )(pdf);
    };
    expect(await texts([marked, inOrder])).toEqual([
      "Revenue\t812 ¹\t700\nCosts\t1,500 ¹²\t1111\nTax\t0.80 ³\t64\nOther\t25\t300",
      "Revenue\t812 ¹\t700\nCosts\t500\t1111\nTax\t20\t16",
    ]);
  });

  it("keeps the order of a spreadsheet's columns, which are padded with spaces and drawn from the right", async () => {
    const padded: Draw = (pdf) => {
      pdf.text("Sales", 50, 60);
      for (const [figure, left] of [
        ["1,687", 300],
        ["1,787", 240],
      ] as const) {
        pdf.text(figure, left + 35, 60, { lineBreak: false }).text(" ".repeat(12), left, 60, { lineBreak: false });
      }
    };
    expect(await texts([padded])).toEqual(["Sales\t1,787\t1,687"]);
  });

  it("keeps a diagonal watermark out of the rows", async () => {
    const marked: Draw = (pdf) => {
      drawRows(ROWS, undefined, 290)(pdf);
      pdf
        .rotate(-45, { origin: [220, 300] })
        .fontSize(40)
        .text("DRAFT", 160, 280);
    };
    expect(await texts([marked])).toEqual([`${TEXT}\nDRAFT`]);
  });

  it("reads two columns of prose one after the other, and the table below them by rows", async () => {
    const left =
      "The harbour business grew in every quarter of the year as new berths opened and ships stayed longer. ".repeat(3);
    const right =
      "Costs rose more slowly than revenue because the new cranes need fewer hours of work for each ship. ".repeat(3);
    const page: Draw = (pdf) => {
      pdf.text(left, 50, 60, { width: 230 }).text(right, 310, 60, { width: 230 });
      drawRows(ROWS, [50, 380, 460], 160)(pdf);
    };
    const lines = (await texts([page]))[0].split("\n");
    expect(lines.slice(0, -2).join(" ")).toBe((left + right).trim());
    expect(lines.slice(-2).join("\n")).toBe(TEXT);
  });
});

describe("a PDF file", () => {
  it("loads when encrypted with an empty password", async () => {
    const [page] = await read([table], { ownerPassword: "owner", pdfVersion: "1.7" });
    expect(page.text).toBe(TEXT);
  });

  it("keeps the numbers of blank pages", async () => {
    expect(await texts([picture, table, () => {}, table])).toEqual(["", TEXT, "", TEXT]);
  });

  it("names its scanned pages, and not its blank ones", async () => {
    const path = save("mixed.pdf", await makePdf([table, picture, () => {}, picture]));
    expect((await readPaths([path, path])).unreadablePages).toEqual([2, 4, 6, 8]);
  });

  it("keeps its pages in order when it is long", async () => {
    const names = Array.from({ length: 3000 }, (_, index) => `Sheet ${index + 1}`);
    expect(await texts(names.map((name) => drawRows([[name]])))).toEqual(names);
  });

  it("is known by its content, not its name", async () => {
    expect((await readPages(save("download", await makePdf([table]))))[0].text).toBe(TEXT);
  });

  it("is refused when it needs a password", async () => {
    await expect(read([table], { userPassword: "secret" })).rejects.toThrow("needs a password");
  });

  it.each([0.3, 0.6, 0.9, 0.97])("is refused when only %d of it is there", async (share) => {
    const whole = await makePdf(Array(20).fill(table));
    await expect(readPages(save("cut.pdf", whole.subarray(0, whole.length * share)))).rejects.toThrow("cut short");
  });

  it("is refused as a scan, naming OCR, even with a typed cover", async () => {
    await expect(read([picture, picture])).rejects.toThrow(/no text.*OCR/);
    await expect(read([table, ...Array(40).fill(picture)])).rejects.toThrow(/only 1 of its 41 pages.*OCR/);
  });

  it.each([
    ["<!DOCTYPE html><html><body>Please try later</body></html>", "is an HTML page"],
    ["Not found", "is not a PDF"],
    ["", "is empty"],
  ])("is refused when it holds %j", async (content, cause) => {
    await expect(readPages(save("bad.pdf", content))).rejects.toThrow(cause);
  });

  it("is refused when it is not there", async () => {
    await expect(readPages("nowhere.pdf")).rejects.toThrow("cannot be opened");
  });

  it("is refused past the limits of pages and size", async () => {
    await expect(read(Array(MAX_PAGES + 1).fill(() => {}))).rejects.toThrow(`more than ${MAX_PAGES} pages`);
    const huge = save("huge.pdf", "%PDF-1.7\n");
    truncateSync(huge, MAX_PDF_BYTES + 1);
    await expect(readPages(huge)).rejects.toThrow("limit for its kind is 1024 MB");
  });
});

describe("fonts that do not say what they draw", () => {
  const PROSE =
    "The harbour business grew in every quarter, because additional berths opened and vessels stayed longer. ";
  const shifted = (by: number) => [...PROSE.repeat(3)].map((c) => String.fromCharCode(c.charCodeAt(0) + by)).join("");
  const readRuns = (...pages: string[][]) =>
    readPdf({
      readUpright: async () => [],
      async *batches() {
        const toItem = (text: string, at: number) => ({ text, x: 50, y: 50 + 20 * at, width: 60, height: 10 });
        yield {
          totalPages: pages.length,
          pages: pages.map((runs) => ({ width: 600, height: 800, textItems: runs.map(toItem) })),
        };
      },
    });

  it.each([-29, -12, 3, 0x200, 0xe000])("are named and not served, with codes shifted by %i", async (by) => {
    const { pages, unreadablePages } = await readRuns([PROSE.repeat(3)], [shifted(by)]);
    expect(unreadablePages).toEqual([2]);
    expect(pages[1].text).toBe("\ufffd");
    await expect(readRuns([shifted(by)])).rejects.toThrow("needs OCR");
  });

  it("leave a mark where a figure's sign may be, and a space between words", async () => {
    const { pages } = await readRuns(["\x0310,000", "\uf02d1.00", "250\x11", "In\x032024\x03we grew"]);
    expect(pages[0].text.split("\n")).toEqual(["\ufffd10,000", "\ufffd1.00", "250\ufffd", "In 2024 we grew"]);
  });
});
