import { z } from "zod";
import { placeSchema, type Span } from "../../core/citation.ts";
import { CELL_SEPARATOR } from "../../core/page.ts";

export const MAX_KEYWORDS = 5;
export const MAX_KEYWORD_LENGTH = 200;

const wholeNumber = z
  .string()
  .regex(/^\d{1,9}$/)
  .transform(Number);
const keyword = z.string().transform((text) => text.trim().slice(0, MAX_KEYWORD_LENGTH).toWellFormed());

const querySchema = z.object({
  page: wholeNumber.pipe(placeSchema.shape.page).default(1),
  row: wholeNumber.optional(),
  column: wholeNumber.optional(),
  length: wholeNumber.optional(),
  /** Keywords to light. */
  q: z.array(keyword).transform((keywords) => keywords.slice(0, MAX_KEYWORDS)),
  /** What was typed to search the document. */
  find: keyword.default(""),
  lang: z.enum(["en", "zh"]).optional().catch(undefined),
  sig: z.string().optional(),
});
export type ReaderQuery = z.infer<typeof querySchema>;

/** What a reader link asks for, as `placeUrl` wrote it. Nothing when one of its numbers is not a number. */
export function readQuery(parameters: URLSearchParams): ReaderQuery | undefined {
  return querySchema.safeParse({ ...Object.fromEntries(parameters), q: parameters.getAll("q") }).data;
}

/** The cited characters, cut at the edges of cells: a number, or else a whole row. None when the page has no such place. */
export function citedSpans(pageText: string, { row, column, length }: Partial<Span>): Span[] {
  const line = row === undefined ? undefined : pageText.split("\n")[row];
  if (row === undefined || line === undefined) return [];
  const start = column ?? 0;
  const restOfCell = line.slice(start).split(CELL_SEPARATOR)[0] ?? "";
  const end = start + (length ?? (column === undefined ? line : restOfCell).length);
  if (end > line.length) return [];
  const pieces = line.slice(start, end).matchAll(/[^\t]+/g);
  return [...pieces].map(({ 0: piece, index }) => ({ row, column: start + index, length: piece.length }));
}
