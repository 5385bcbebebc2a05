/** The Excel download. It follows the modellers' convention: typed-in numbers are blue, and formulas are black. */
import { type CellStyle, cellRef, type Cell as WorkbookCell, type WriteSheet, writeXlsx } from "hucre/xlsx";
import type { CitedAmount, Provenance } from "../../core/citation.ts";
import { citationPhrase, citationUrl, type Phrase, provenanceLines } from "../citation.ts";
import { captionOf } from "../format.ts";
import type { GridRow, GridValue } from "./grid.ts";
import type { DataSheet } from "./sheet.ts";

type Line = (Partial<WorkbookCell> | undefined)[];

const BLUE = { rgb: "0000FF" };
const BLACK = { rgb: "000000" };
const TITLE: CellStyle = { font: { bold: true, size: 14 } };
const BOLD: CellStyle = { font: { bold: true } };
const HEAD: CellStyle = { ...BOLD, border: { bottom: { style: "thin" } } };
const NUMBER_HEAD: CellStyle = { ...HEAD, alignment: { horizontal: "right", wrapText: true } };
const RESTATED_FILL: CellStyle["fill"] = { type: "pattern", pattern: "solid", fgColor: { rgb: "FFF2CC" } };

/** The label and the unit stand before the values. */
const FIRST_VALUE_COLUMN = 2;
/** The title, the subtitle and the heads. */
const TOP_LINES = 3;
const INPUT_AMOUNT_COLUMN = 3;
const MAX_DECIMALS = 4;
/** All that a formula may hold: `ABS({0}-{1})/1.5e3`. Anything else is written as its value and never run. */
const ARITHMETIC = /^(?:\{\d+\}|ABS\(|\d[eE]|[\d.+\-*/^() ])+$/;

function text(given: string | undefined, style?: CellStyle): Line[number] {
  if (!given) return undefined;
  // Excel reads "_x0041_" as the letter A unless its underscore is escaped.
  const value = given.replace(/_(?=x[0-9a-f]{4}_)/gi, "_x005F_");
  // The library would write "#N/A" as an error, but never rich text.
  return value.startsWith("#") ? { richText: [{ text: value }], style } : { value, style };
}

function link({ text: label, url }: Phrase): Line[number] {
  return url ? { ...text(label, { font: { color: BLUE, underline: true } }), hyperlink: { target: url } } : text(label);
}

/** A percentage keeps Folio's value, 46.62, so its sign is part of the format and does not divide it by 100. */
function numberFormat(value: number, unit: string | undefined): string {
  const decimals = Math.min(MAX_DECIMALS, /\.(\d+)$/.exec(String(value))?.[1]?.length ?? 0);
  if (value !== 0 && Math.abs(value) < 10 ** -MAX_DECIMALS) return "0.00E+00";
  const digits = decimals > 0 ? `#,##0.${"0".repeat(Math.max(2, decimals))}` : "#,##0";
  return unit === "%" ? '#,##0.00"%"_);(#,##0.00"%")' : `${digits}_);(${digits})`;
}

function constant(value: number, unit: string | undefined, url: string | undefined): Partial<WorkbookCell> {
  const style = { font: { color: BLUE }, numFmt: numberFormat(value, unit) };
  return { value, style, hyperlink: url ? { target: url } : undefined };
}

function worksheet(name: string, widths: number[], lines: Line[]): WriteSheet {
  const cells = new Map<string, Partial<WorkbookCell>>();
  for (const [row, line] of lines.entries()) {
    for (const [column, cell] of line.entries()) if (cell) cells.set(`${row},${column}`, cell);
  }
  return { name, columns: widths.map((width) => ({ width })), cells };
}

function amountKey({ citation, label }: Pick<CitedAmount, "citation" | "label">, value: number | null): string {
  return JSON.stringify([citation.document, citation.page, citation.row, citation.column, label, value]);
}

/** Gives each printed amount one cell, so that changing it changes every formula that uses it. */
class Inputs {
  /** The amounts that the data sheet does not show. */
  readonly lines: Line[] = [];
  private readonly addresses = new Map<string, string>();

  constructor(private readonly sheet: DataSheet) {}

  addShown({ provenance, value }: GridValue, address: string): void {
    if (provenance?.kind === "printed") this.addresses.set(amountKey(provenance, value), address);
  }

  formulaOf({ expression, inputs }: Provenance & { kind: "computed" }): string | undefined {
    const addresses = inputs.map((input) => this.addressOf(input));
    if (!ARITHMETIC.test(expression)) return undefined;
    return expression.replace(/\{(\d+)\}/g, (_, index) => addresses[Number(index)] ?? "NA()");
  }

  private addressOf(input: CitedAmount): string {
    const key = amountKey(input, input.value);
    const known = this.addresses.get(key);
    if (known) return known;
    const source = citationPhrase(input.citation, this.sheet.documents, this.sheet.language);
    const amount = constant(input.value, input.unit, source.url);
    this.lines.push([text(input.label), text(input.period), text(input.unit), amount, link(source)]);
    const address = `'${this.sheet.words.inputsSheet}'!${cellRef(this.lines.length, INPUT_AMOUNT_COLUMN)}`;
    this.addresses.set(key, address);
    return address;
  }
}

function valueCell(shown: GridValue, row: GridRow, inputs: Inputs, sheet: DataSheet): Line[number] {
  const { value, unit, provenance } = shown;
  if (value === null) return undefined;
  const isComputed = provenance?.kind === "computed";
  const formula = isComputed ? inputs.formulaOf(provenance) : undefined;
  const url = provenance?.kind === "printed" ? citationUrl(provenance.citation, sheet.documents) : undefined;
  const cell = constant(value, unit, url);
  const style: CellStyle = {
    ...cell.style,
    font: { color: isComputed ? BLACK : BLUE, bold: row.isTotal },
    fill: provenance?.restatement && RESTATED_FILL,
  };
  return { ...cell, style, ...(formula && { formula, formulaResult: value }) };
}

/** Each row with its line in the data sheet, where a section's heading takes a line of its own. */
function placeRows(rows: GridRow[]): { row: GridRow; line: number; heading?: string }[] {
  let line = TOP_LINES - 1;
  return rows.map((row, index) => {
    const heading = row.section === rows[index - 1]?.section ? undefined : row.section;
    line += heading ? 2 : 1;
    return { row, line, heading };
  });
}

export function writeWorkbook(sheet: DataSheet): Promise<Uint8Array> {
  const { words, columns } = sheet;
  const placed = placeRows(sheet.rows);
  const inputs = new Inputs(sheet);
  const sourceLines: Line[] = [];
  for (const { row, line } of placed) {
    for (const [at, value] of row.values.entries()) {
      if (!value?.provenance) continue;
      const address = cellRef(line, FIRST_VALUE_COLUMN + at);
      inputs.addShown(value, address);
      const where = [text(address), text(row.label), text(columns[at]?.label), text(value.unit)];
      for (const phrases of provenanceLines(value.provenance, sheet.documents, sheet.language)) {
        const source = { text: phrases.map((one) => one.text).join(""), url: phrases.find(({ url }) => url)?.url };
        sourceLines.push([...where, link(source)]);
      }
    }
  }

  const dataLines: Line[] = [
    [text(sheet.title, TITLE)],
    [text(sheet.subtitle)],
    [
      text(sheet.corner, HEAD) ?? { value: null, style: HEAD },
      text(words.unit, HEAD),
      ...columns.map(({ label, unit }) => text(captionOf(label, unit), NUMBER_HEAD)),
    ],
    ...placed.flatMap(({ row, heading }) => [
      ...(heading ? [[text(heading, BOLD)]] : []),
      [
        text(row.label, { font: { bold: row.isTotal }, alignment: { wrapText: true, indent: row.section ? 1 : 0 } }),
        text(row.unit),
        ...row.values.map((value) => value && valueCell(value, row, inputs, sheet)),
      ],
    ]),
  ];
  const heads = (...names: string[]): Line => names.map((name) => text(name, HEAD));
  const data = worksheet(words.dataSheet, [48, 11, ...columns.map(() => 21)], dataLines);
  const inputSheet = worksheet(
    words.inputsSheet,
    [48, 14, 11, 21, 56],
    [heads(words.row, words.period, words.unit, words.value, words.source), ...inputs.lines],
  );
  const sources = worksheet(
    words.sourcesSheet,
    [8, 40, 20, 11, 110],
    [
      [text(words.notes, BOLD)],
      ...[...sheet.notes, words.colourKey].map((note) => [text(note)]),
      [],
      ...(sourceLines.length > 0 ? [heads(words.cell, words.row, words.column, words.unit, words.source)] : []),
      ...sourceLines,
    ],
  );
  return writeXlsx({
    sheets: [
      { ...data, freezePane: { rows: TOP_LINES, columns: 1 } },
      ...(inputs.lines.length > 0 ? [{ ...inputSheet, freezePane: { rows: 1 } }] : []),
      sources,
    ],
  });
}
