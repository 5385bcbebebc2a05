import type { Page } from "../../../core/page.ts";
import { toPage } from "../line.ts";
import { readingBlocks } from "./columns.ts";
import { type PdfPage, piecesByDirection } from "./pieces.ts";
import { groupRows } from "./rows.ts";
import { joinWrappedCells } from "./wrapped-cells.ts";

/** From a PDF page's loose runs of text to its lines and table rows in reading order. */
export function layOutPage(page: PdfPage): Page {
  const rows = piecesByDirection(page)
    .flatMap((pieces) => readingBlocks(groupRows(pieces)))
    .flatMap(joinWrappedCells);
  return toPage(rows.map(({ middle, size, cells }) => ({ top: middle - size / 2, size, cells })));
}
