import Papa from "papaparse";
import type { Words } from "../../charts/page/words.ts";
import type { DataTable, TableEntry } from "./table.ts";

/** Whatever a spreadsheet would run. Papa's own pattern misses text that spans lines or starts with a space. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Without it Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

function csvCell(cell: TableEntry, words: Words): string | number {
  if (cell === null || cell === undefined) return "";
  if (typeof cell !== "object") return cell;
  return cell
    .map((line) => [line.map(({ text }) => text).join(""), ...line.flatMap(({ url }) => url ?? [])].join(" "))
    .join(words.separator);
}

/** Numbers stay numbers, negative ones too; text that looks like a formula gets a leading apostrophe. Notes come last. */
export function toCsv({ columns, rowCount, row }: DataTable, words: Words, notes: string[] = []): string {
  const rows = Array.from({ length: rowCount }, (_, index) => row(index).map((cell) => csvCell(cell, words)));
  const footer = notes.length > 0 ? [[], ...notes.map((note) => [note])] : [];
  const lines = [columns.map(({ name }) => name), ...rows, ...footer];
  return `${BYTE_ORDER_MARK}${Papa.unparse(lines, { escapeFormulae: FORMULA })}\r\n`;
}
