import { z } from "zod";
import { placeSchema } from "./citation.ts";

export const STATEMENT_KINDS = [
  "balance_sheet",
  "income_statement",
  "comprehensive_income",
  "cash_flow",
  "changes_in_equity",
] as const;
export type StatementKind = (typeof STATEMENT_KINDS)[number];

/** A printed number and its place. Its box on the page follows from the place and the page's layout. */
const tableCellSchema = placeSchema.required().extend({
  /** With the printed sign. In whole units when its column or row has a unit, and otherwise as printed. */
  value: z.number(),
});
export type TableCell = z.infer<typeof tableCellSchema>;

const unitFields = {
  /** A currency code, `USD/share`, `shares`, `%` or another printed word. Absent when it is not certain. */
  unit: z.string().optional(),
  /** The power of ten that the printed numbers were multiplied by: 6 for millions. Absent when they were not. */
  exponent: z.number().int().optional(),
};

const tableColumnSchema = z.object({
  /** Every head above the column, from the top, joined by spaces. */
  head: z.string(),
  /** ISO. Present only when the heads or the title make it certain. */
  periodEnd: z.string().optional(),
  /** A balance has none. */
  months: z.number().optional(),
  /** A column's unit wins over a row's. */
  ...unitFields,
});
export type TableColumn = z.infer<typeof tableColumnSchema>;

const tableRowSchema = z.object({
  /** As printed, with wrapped lines joined. Empty on a total that has no label. */
  label: z.string(),
  /** The heading that the row stands under. */
  section: z.string().optional(),
  ...unitFields,
  /** On a total or subtotal: the indexes of the rows that add up to it. */
  parts: z.array(z.number().int()).optional(),
  /** In place of `parts`, when it takes subtracting the rows at or under "Less:" or 减： to arrive at the total. */
  netOf: z.array(z.number().int()).optional(),
  /** A row above already includes it: it starts with "of which" or 其中, or is indented under a row that does. */
  isOfWhich: z.boolean().optional(),
  /** The page, and the line of its text, that hold the row's numbers. */
  page: z.number().int().min(1),
  row: z.number().int().min(0),
  /** One a column. A dash or a blank is null. */
  cells: z.array(tableCellSchema.nullable()),
});
export type TableRow = z.infer<typeof tableRowSchema>;

/** A whole printed table, even one that runs over pages. A notes column is not a column, and a heading not a row. */
export const tableSchema = z.object({
  title: z.string(),
  page: z.number().int().min(1),
  lastPage: z.number().int().min(1),
  /** The lines of the first page that print the title, the unit and the heads. */
  headRows: z.array(z.number().int()),
  /** Which of the company's own consolidated statements this is, or is a part of. One table may be two. */
  statements: z.array(z.enum(STATEMENT_KINDS)).optional(),
  /** Whose figures these are when not the group's: the parent company alone, or a subsidiary in an exhibit. */
  entity: z.string().optional(),
  columns: z.array(tableColumnSchema),
  rows: z.array(tableRowSchema),
});
export type Table = z.infer<typeof tableSchema>;
