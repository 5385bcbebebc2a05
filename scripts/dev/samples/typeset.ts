import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { isFigure } from "../../../src/extract/read/characters.ts";
import { fixedWidthLines } from "../../../src/extract/read/read-text.ts";

// In points.
const PAGE = { width: 595, height: 842, margin: 50 };
const FONT_SIZE = 9;
const LINE_HEIGHT = 15;
/** The width of a line of prose in the text, on the grid that `fixedWidthLines` measures in. */
const TEXT_WIDTH = 480;
const CHINESE_RUN = /([\u2e80-\uffef]+)/;
const SUBJECT = "Sample report. The company is fictional and every figure is invented.";

type Pdf = PDFKit.PDFDocument;

/** A standard Chinese font that every PDF reader supplies itself, which keeps a sample to a few kilobytes. */
function declareChineseFont(pdf: Pdf): PDFKit.PDFKitReference {
  const name = "STSong-Light";
  const add = (dictionary: object): PDFKit.PDFKitReference => {
    const reference = pdf.ref(dictionary);
    reference.end(undefined);
    return reference;
  };
  const metrics = { FontBBox: [-25, -254, 1000, 880], ItalicAngle: 0, Ascent: 880, Descent: -120, StemV: 93 };
  const glyphs = add({
    Type: "Font",
    Subtype: "CIDFontType0",
    BaseFont: name,
    // pdfkit writes a String object as a PDF string, and a plain string as a name.
    CIDSystemInfo: { Registry: new String("Adobe"), Ordering: new String("GB1"), Supplement: 2 },
    FontDescriptor: add({ Type: "FontDescriptor", FontName: name, Flags: 6, CapHeight: 880, ...metrics }),
  });
  return add({ Type: "Font", Subtype: "Type0", BaseFont: name, Encoding: "UniGB-UCS2-H", DescendantFonts: [glyphs] });
}

function widthOf(pdf: Pdf, text: string, size: number): number {
  const runs = text.split(CHINESE_RUN);
  return runs.reduce((sum, run) => sum + (CHINESE_RUN.test(run) ? run.length * size : pdf.widthOfString(run)), 0);
}

function write(pdf: Pdf, text: string, left: number, baseline: number, size: number): void {
  let x = left;
  for (const run of text.split(CHINESE_RUN).filter(Boolean)) {
    if (CHINESE_RUN.test(run)) {
      const codes = Buffer.from(run, "utf16le").swap16().toString("hex");
      pdf.addContent(`BT /Chinese ${size.toFixed(2)} Tf 1 0 0 -1 ${x.toFixed(2)} ${baseline} Tm <${codes}> Tj ET`);
    } else {
      pdf.text(run, x, baseline, { lineBreak: false, baseline: "alphabetic" });
    }
    x += widthOf(pdf, run, size);
  }
}

function setPage(pdf: Pdf, text: string): void {
  const lines = text.split("\n").map((line) => fixedWidthLines(line)[0]?.cells ?? []);
  while (lines.at(-1)?.length === 0) lines.pop();
  const textWidth = Math.max(TEXT_WIDTH, ...lines.flat().map((cell) => cell.right));
  const scale = (PAGE.width - 2 * PAGE.margin) / textWidth;
  const size = FONT_SIZE * Math.min(1, scale);
  const pitch = Math.min(LINE_HEIGHT, Math.floor((PAGE.height - 3 * PAGE.margin) / lines.length));
  const figureEdges = new Set(lines.flat().flatMap((cell) => (isFigure(cell.text) ? cell.right : [])));
  pdf.fontSize(size);
  for (const [row, cells] of lines.entries()) {
    const isPageNumber = row === lines.length - 1 && cells.length === 1 && /^\d+$/.test(cells[0]?.text ?? "");
    const baseline = isPageNumber ? PAGE.height - PAGE.margin : 1.5 * PAGE.margin + row * pitch;
    for (const { text: cell, left, right } of cells) {
      const isRightAligned = left > TEXT_WIDTH / 4 && figureEdges.has(right);
      const x = isRightAligned ? right * scale - widthOf(pdf, cell, size) : left * scale;
      write(pdf, cell, PAGE.margin + x, baseline, size);
    }
  }
}

/** Sets fixed-width text, with a form feed between pages, as a PDF. The same text always gives the same bytes. */
export function typeset(text: string): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false, info: { CreationDate: new Date(0), Subject: SUBJECT } });
  const chineseFont = CHINESE_RUN.test(text) && declareChineseFont(pdf);
  for (const page of text.split("\f").filter((page) => page.trim() !== "")) {
    pdf.addPage({ size: [PAGE.width, PAGE.height], margin: 0 });
    if (chineseFont) pdf.page.fonts.Chinese = chineseFont;
    setPage(pdf, page);
  }
  pdf.end();
  return buffer(pdf);
}
