import type { Page } from "../../../core/page.ts";
import { Refusal, refuse } from "../../../core/refusal.ts";
import { checkPageCount } from "../limits.ts";
import { type Line, toPage } from "../line.ts";
import { readingBlocks } from "./columns.ts";
import type { PdfEngine, PdfPage, TurnedPage } from "./engine.ts";
import { angleToReadAt, piecesByDirection } from "./pieces.ts";
import { groupRows } from "./rows.ts";
import { isPicture, withoutGarbledFonts } from "./unreadable.ts";
import { joinWrappedCells } from "./wrapped-cells.ts";

/** A scan often has a typed cover or a stamped page. */
const MIN_SHARE_WITH_TEXT = 0.05;
/** How many pages are read again at once. */
const TURNED_BATCH_PAGES = 150;
const RUN_OCR = "Run it through an OCR program, such as OCRmyPDF, and load the result.";

export async function readPdf(engine: PdfEngine): Promise<{ pages: Page[]; unreadablePages: number[] }> {
  const pages: Page[] = [];
  const garbled = new Set<number>();
  const pictures: number[] = [];
  const readable = (raw: PdfPage, number: number): PdfPage => {
    const cleaned = withoutGarbledFonts(raw);
    if (cleaned !== raw) garbled.add(number);
    return cleaned;
  };
  let turned: (TurnedPage & { shown: PdfPage })[] = [];
  const readTurned = async (): Promise<void> => {
    const upright = await engine.readUpright(turned.map(({ page, angle }) => ({ page, angle })));
    for (const [index, { page, angle, shown }] of turned.entries()) {
      const again = readable(upright[index] as PdfPage, page);
      pages[page - 1] = layOutPage(shown, { angle, page: again });
    }
    turned = [];
  };

  try {
    for await (const batch of engine.batches()) {
      checkPageCount(batch.totalPages);
      for (const raw of batch.pages) {
        const page = pages.length + 1;
        const angle = angleToReadAt(raw);
        if (angle !== undefined) turned.push({ page, angle, shown: raw });
        else if (isPicture(raw)) pictures.push(page);
        pages.push(angle === undefined ? layOutPage(readable(raw, page)) : toPage([]));
      }
      if (turned.length >= TURNED_BATCH_PAGES) await readTurned();
    }
    if (turned.length > 0) await readTurned();
  } catch (error) {
    refuseUnopened(error);
  }
  checkReadable(pages, garbled);
  return { pages, unreadablePages: [...pictures, ...garbled].sort((a, b) => a - b) };
}

/** From a PDF page's loose runs of text to its lines and table rows in reading order. */
export function layOutPage(shown: PdfPage, upright?: { angle: number; page: PdfPage }): Page {
  const lines: Line[] = [];
  for (const { angle, pieces } of piecesByDirection(shown, upright)) {
    for (const block of readingBlocks(groupRows(pieces))) {
      for (const { middle, size, cells } of joinWrappedCells(block))
        lines.push({ top: middle - size / 2, size, cells, angle });
    }
  }
  return toPage(lines);
}

function refuseUnopened(error: unknown): never {
  if (error instanceof Refusal) throw error;
  const message = error instanceof Error ? error.message : String(error);
  if (/password/i.test(message)) {
    refuse("The PDF needs a password.", "Open it with the password, save a copy without one, and load that.");
  }
  refuse(`The PDF is damaged or cut short (${message}).`, "Download the report again.");
}

function checkReadable(pages: Page[], garbled: Set<number>): void {
  const withText = pages.filter((page) => page.text !== "").length;
  if (withText <= MIN_SHARE_WITH_TEXT * pages.length) {
    const extent = withText === 0 ? "no text" : `text on only ${withText} of its ${pages.length} pages`;
    refuse(`The PDF has ${extent}: it is a scan, which needs OCR.`, RUN_OCR);
  }
  if (withText - garbled.size <= MIN_SHARE_WITH_TEXT * pages.length) {
    refuse("The PDF's fonts do not say which characters they draw, so its text needs OCR.", RUN_OCR);
  }
}
