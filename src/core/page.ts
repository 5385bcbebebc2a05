import { z } from "zod";

/** An inline XBRL fact, kept with the page that prints it. */
const factSchema = z.object({
  /** With its prefix: `us-gaap:Revenues`, `dei:TradingSymbol`. */
  name: z.string(),
  /** A number has its scale and sign applied. */
  value: z.union([z.number(), z.string()]),
  /** `USD`, `USD/shares`, `shares`. */
  unit: z.string().optional(),
  /** ISO dates. A fact at an instant has only `end`. */
  start: z.string().optional(),
  end: z.string().optional(),
  /** `axis=member` pairs. Absent on a fact about the whole entity. */
  dimensions: z.array(z.string()).optional(),
  /** Index of the printed line in the page's text. Absent on hidden facts, which stand with page 1. */
  line: z.number().int().optional(),
});
export type Fact = z.infer<typeof factSchema>;

export const CELL_SEPARATOR = "\t";

export const pageSchema = z.object({
  /** One printed line or table row a line, its cells in column order with a tab between them. */
  text: z.string(),
  /**
   * One entry a line: `[top, fontSize, left, right, left, right, ...]`, a pair for each cell. Whole points from the
   * page's top left for a PDF; for HTML and text, a grid that keeps a table's columns aligned in the same way.
   * A line that a PDF shows turned has one more number at the end: 90, 180 or 270 degrees clockwise. Its other numbers
   * are measured on the page turned so that the line is upright.
   */
  layout: z.array(z.array(z.number())),
  facts: z.array(factSchema).optional(),
});
export type Page = z.infer<typeof pageSchema>;
