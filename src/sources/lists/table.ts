import { distance } from "fastest-levenshtein";
import { type Fault, quote, Refusal, refuse } from "../../core/refusal.ts";
import { type Grid, type ListFile, readSheets } from "./sheets.ts";

/** A kind of list, known by its header. */
export interface Layout {
  /** Each field with the headings that it goes by, the usual one first. */
  columns: Record<string, string[]>;
  required: string[];
}

export interface Row<L extends Layout = Layout> {
  layout: L;
  /** "Row 7 of list.csv", counted as a spreadsheet does. */
  where: string;
  /** Blank cells are absent. */
  values: Record<string, string | undefined>;
  /** Set when the row has more cells than the header, so that its values may stand in the wrong columns. */
  overflows: boolean;
}

interface Header<L> {
  layout: L;
  grid: Grid;
  index: number;
  /** The field of each column that the layout knows. */
  fields: (string | undefined)[];
}

const MAX_ROWS_ABOVE_HEADER = 50;
/** The escape codes in a list that was saved from a terminal. */
const TERMINAL_COLOURS = /\p{Cc}\[[\d;]*[A-Za-z]/gu;

const headingKey = (heading: string): string =>
  heading
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Undoes what spreadsheets and typists put around a value: `="000001"`, `'000001`, padding, a dash for nothing. */
export function cleanCell(cell: string): string | undefined {
  const text = cell
    .replace(TERMINAL_COLOURS, "")
    .replace(/[\u200B\u200E\u200F\uFEFF]/g, "")
    .replace(/[\u00A0\u202F\t\n]/g, " ")
    .trim()
    .replace(/^=?"([^"]*)"$/, "$1")
    .replace(/^'(?=\d)/, "")
    .trim();
  return /^([-–—]*|#?N\/A|n\/a|null|NULL|NaN|nan|None)$/.test(text) ? undefined : text;
}

function findHeader<L extends Layout>(grids: Grid[], layouts: L[]): Header<L> | undefined {
  const headers = layouts.flatMap((layout) => {
    const fieldOf = new Map(
      Object.entries(layout.columns).flatMap(([field, names]) => names.map((name) => [headingKey(name), field])),
    );
    return grids.flatMap((grid) =>
      grid.rows.slice(0, MAX_ROWS_ABOVE_HEADER).flatMap((row, index) => {
        const fields = row.map((cell) => fieldOf.get(headingKey(cell)));
        return layout.required.every((field) => fields.includes(field)) ? [{ layout, grid, index, fields }] : [];
      }),
    );
  });
  const known = ({ fields }: Header<L>): number => fields.filter(Boolean).length;
  return headers.filter(({ layout }) => layout === headers[0]?.layout).sort((a, b) => known(b) - known(a))[0];
}

/** A doubled or misspelt column would otherwise be dropped without a word. */
function checkHeadings(name: string, { layout, grid, index, fields }: Header<Layout>): void {
  const absent = Object.entries(layout.columns).flatMap(([field, [usual = ""]]) =>
    fields.includes(field) ? [] : usual,
  );
  grid.rows[index]?.forEach((heading, column) => {
    const field = fields[column];
    if (field && fields.indexOf(field) < column) {
      refuse(`${name} has two columns for ${field}; the second is ${quote(heading)}.`, "Remove or rename one.");
    }
    const meant = absent.find((usual) => usual.length > 7 && distance(headingKey(usual), headingKey(heading)) <= 2);
    if (!field && meant) refuse(`${name} has the unknown column ${quote(heading)}.`, `Rename it to ${meant}.`);
  });
}

function rowsUnder<L extends Layout>(name: string, header: Header<L>): Row<L>[] {
  const { layout, grid, index, fields } = header;
  checkHeadings(name, header);
  if (grid.brokenRow !== undefined) {
    refuse(`Row ${grid.brokenRow + 1} of ${name} has a stray quotation mark.`, 'Close it, or write it twice ("").');
  }
  const headings = grid.rows[index] ?? [];
  const width = headings.findLastIndex(cleanCell) + 1;
  return grid.rows.flatMap((row, position) => {
    const cells = row.map(cleanCell);
    const isHeader = headings.every((heading, column) => heading === row[column]);
    if (position <= index || isHeader || !cells.some(Boolean) || /^(#( |$)|```)/.test(cells[0] ?? "")) return [];
    const values = Object.fromEntries(fields.flatMap((field, column) => (field ? [[field, cells[column]]] : [])));
    return { layout, where: `Row ${position + 1} of ${name}`, values, overflows: cells.slice(width).some(Boolean) };
  });
}

/** Refuses a header that has most of a layout's required columns, naming the one that it lacks. */
function checkNearMiss(name: string, grids: Grid[], layouts: Layout[]): void {
  for (const layout of layouts.toReversed().filter(({ required }) => required.length > 1)) {
    const near = layout.required.map((lacking) => ({
      ...layout,
      required: layout.required.filter((field) => field !== lacking),
      heading: layout.columns[lacking]?.[0],
    }));
    const header = findHeader(grids, near);
    if (header && header.fields.filter(Boolean).length > 1) {
      refuse(
        `${name} has no ${header.layout.heading} column.`,
        "Add it, or give that heading to the column that holds it.",
      );
    }
  }
}

/** The rows under the header of the first layout that fits, or undefined when none does. */
export async function readRows<L extends Layout>(file: ListFile, layouts: L[]): Promise<Row<L>[] | undefined> {
  const sheets = await readSheets(file);
  const headers = sheets.flatMap((grids) => findHeader(grids, layouts) ?? []);
  if (headers.length === 0) {
    checkNearMiss(file.name, sheets.flat(), layouts);
    return undefined;
  }
  const rows = headers.flatMap((header) => rowsUnder(file.name, header));
  if (rows.length === 0) refuse(`${file.name} has a header but no rows.`, "Add a row for each entry under the header.");
  return rows;
}

/** Reads each row, and gathers what was refused under the row's number. */
export function mapRows<R extends Pick<Row, "where" | "overflows">, T>(
  rows: R[],
  read: (row: R) => T[],
): { items: T[]; faults: Fault[] } {
  const faults: Fault[] = [];
  const items = rows.flatMap((row) => {
    try {
      if (row.overflows) refuse("It has more cells than the header.", "Quote a value that holds the separator.");
      return read(row);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(...error.faults.map((fault) => ({ ...fault, error: `${row.where}: ${fault.error}` })));
      return [];
    }
  });
  return { items, faults };
}
