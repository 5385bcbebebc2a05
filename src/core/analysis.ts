import { z } from "zod";
import { figureSchema, missingFigureSchema } from "./figure.ts";
import { STATEMENT_KINDS, tableSchema } from "./table.ts";

const page = z.number().int().min(1);

const outlineSchema = z.object({
  chapters: z.array(z.object({ title: z.string(), page })),
  /** Consolidated statements only, each kind at most once. One combined statement is listed under both its kinds. */
  statements: z.array(z.object({ kind: z.enum(STATEMENT_KINDS), title: z.string(), page, lastPage: page })),
});
export type Outline = z.infer<typeof outlineSchema>;

/** What is worked out from a report's pages, and can be worked out again from the stored ones. */
export const analysisSchema = z.object({
  /** The period's last day as the report states it, ISO. */
  periodEnd: z.string().optional(),
  outline: outlineSchema,
  /** In the order that they are printed. */
  tables: z.array(tableSchema).default([]),
  figures: z.array(figureSchema),
  missing: z.array(missingFigureSchema),
});
export type Analysis = z.infer<typeof analysisSchema>;
