import Papa from "papaparse";
import { provenanceText } from "../citation.ts";
import { captionOf } from "../format.ts";
import { type GridRow, type GridValue, unstatedUnit } from "./grid.ts";
import type { DataSheet } from "./sheet.ts";

/** Whatever a spreadsheet would run. Papa's own pattern misses text that spans lines or starts with a space. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
/** Without it Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

function sourceText(
  { provenance }: GridValue,
  unit: string | undefined,
  { words, documents, language }: DataSheet,
): string {
  const parts = [
    unit && words.labelled(words.unit, unit),
    provenance && provenanceText(provenance, documents, language),
  ];
  return parts.filter(Boolean).join(words.separator);
}

/**
 * The grid, then a column of sources for each of its columns, and the notes underneath. Numbers stay numbers, and
 * text that looks like a formula gets a leading apostrophe.
 */
export function writeCsv(sheet: DataSheet): string {
  const { corner, columns, rows, words } = sheet;
  const hasSections = rows.some(({ section }) => section);
  const hasUnits = rows.some(({ unit }) => unit);
  const isCited = rows.some(({ values }) => values.some((value) => value?.provenance));
  const labels = (label: string, section = "", unit = ""): string[] => [
    label,
    ...(hasSections ? [section] : []),
    ...(hasUnits ? [unit] : []),
  ];
  const sources = (row: GridRow): string[] =>
    row.values.map((value, at) => (value ? sourceText(value, unstatedUnit(value, row, columns[at]), sheet) : ""));

  const head = [
    ...labels(corner, words.section, words.unit),
    ...columns.map(({ label, unit }) => captionOf(label, unit)),
    ...(isCited ? columns.map(({ label }) => words.labelled(words.source, label)) : []),
  ];
  const body = rows.map((row) => [
    ...labels(row.label, row.section, row.unit),
    ...row.values.map((value) => value?.value ?? ""),
    ...(isCited ? sources(row) : []),
  ]);
  const remarks = [sheet.subtitle, ...sheet.notes].filter(Boolean);
  const notes = remarks.map((note) => head.map((_, at) => (at === 0 ? words.labelled(words.note, note) : "")));
  return `${BYTE_ORDER_MARK}${Papa.unparse([head, ...body, ...notes], { escapeFormulae: FORMULA })}\r\n`;
}
