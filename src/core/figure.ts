import { z } from "zod";
import { placeSchema } from "./citation.ts";
import { fold } from "./fold.ts";
import { STATEMENT_KINDS } from "./table.ts";

const printedAmountSchema = placeSchema.extend({
  /** The row's label as printed. */
  label: z.string(),
  value: z.number(),
});

/** One amount of a document's statements, for one period. */
export const figureSchema = printedAmountSchema.extend({
  /** A standard metric, or the `rowMetric` of a statement row's label. */
  metric: z.string(),
  /** The report type that the figure describes: the document's own, or an earlier one for a comparative column. */
  period: z.string(),
  /** Set when the column covers only the last three months of its period, and not the year to date. */
  isQuarter: z.boolean().optional(),
  /** A currency code. A statement row that counts something else has its own unit here, such as `shares`. */
  currency: z.string(),
  /** Set on an amount for each share, which is never added up or derived by subtraction. */
  isPerShare: z.boolean().optional(),
  /** Set on a statement row that stands at a date: all of a balance sheet's, and a cash flow statement's closing cash. */
  isBalance: z.boolean().optional(),
  /** Set when it comes from a mainland report's table of key figures, and not from a statement. */
  isKeyFigure: z.boolean().optional(),
  /** The statement and heading of a statement row, which tell apart rows with the same label. */
  statement: z.enum(STATEMENT_KINDS).optional(),
  section: z.string().optional(),
  /** The printed rows that add up to a figure with no row of its own. One with `sign: -1` is subtracted. */
  inputs: z.array(printedAmountSchema.extend({ sign: z.literal(-1).optional() })).optional(),
});
export type Figure = z.infer<typeof figureSchema>;

/** Why a document gives no figure for a standard metric. */
export const missingFigureSchema = z.object({
  metric: z.string(),
  reason: z.string(),
  /** The page to read. */
  page: z.number().int().min(1).optional(),
});
export type MissingFigure = z.infer<typeof missingFigureSchema>;

/** "一、", "（二）", "1." or "(a)". */
const NUMBERING = /^\s*(?:\(?[一二三四五六七八九十]+[)、.]|\(?\d{1,2}[)、.](?!\d)|\([a-z]\))/;
/** "其中：", "加：", "减：" or "Less:". */
const LEAD_IN = /^\s*(?:其中|加|减|add|less)\s*:/;
/** A raised footnote mark: "Revenue¹". */
const RAISED_MARK = /[⁰¹²³⁴-⁹⁽⁾]/g;
const BRACKETED = /\([^()]*\)/g;

/** The name under which a statement row is stored and found: its label without numbering, lead-in or brackets. */
export function rowMetric(label: string): string {
  const words = fold(label.replace(RAISED_MARK, "")).replace(NUMBERING, "").replace(LEAD_IN, "").replace(BRACKETED, "");
  return `row:${words.replace(/[^\p{L}\p{N}]/gu, "")}`;
}

/** Where a bilingual label changes language: "Cost of sales 销售成本". */
const TRANSLATION = /(?<=[A-Za-z]{2}[^\p{sc=Han}]*) (?=[^A-Za-z\s]{0,3}\p{sc=Han}[^A-Za-z]*$)/u;

/** A bilingual label's English and Chinese halves, or else the label alone. */
export function languagesOf(label: string): string[] {
  return /[A-Za-z]{4}/.test(label) && label.length < 300 ? label.split(TRANSLATION, 2) : [label];
}
