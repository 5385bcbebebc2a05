import { z } from "zod";

export const STATEMENT_KINDS = [
  "balance_sheet",
  "income_statement",
  "comprehensive_income",
  "cash_flow",
  "changes_in_equity",
] as const;
export type StatementKind = (typeof STATEMENT_KINDS)[number];

export const STATEMENT_METRICS = [
  "revenue",
  "cost_of_revenue",
  "operating_profit",
  "rd_expense",
  "net_profit",
  "net_profit_attributable",
  "basic_eps",
  "total_assets",
  "total_liabilities",
  "total_equity",
  "cash_and_equivalents",
  "operating_cash_flow",
] as const;
export type StatementMetric = (typeof STATEMENT_METRICS)[number];

const page = z.number().int().min(1);

export const outlineSchema = z.object({
  chapters: z.array(z.object({ title: z.string(), page })),
  /** Consolidated statements only, each kind at most once. One combined statement is listed under both its kinds. */
  statements: z.array(z.object({ kind: z.enum(STATEMENT_KINDS), title: z.string(), page, lastPage: page })),
});
export type Outline = z.infer<typeof outlineSchema>;

export const figureSchema = z.object({
  metric: z.enum(STATEMENT_METRICS),
  /** The report type that the figure describes: the report's own, or an earlier one for a comparative column. */
  period: z.string(),
  value: z.number(),
  currency: z.string(),
  page,
  /** The row's label as printed. */
  label: z.string(),
  /** The printed rows that a figure was worked out from, when it has no row of its own. */
  inputs: z.array(z.object({ label: z.string(), page, value: z.number() })).optional(),
});
export type Figure = z.infer<typeof figureSchema>;

export const missingFigureSchema = z.object({
  metric: z.enum(STATEMENT_METRICS),
  reason: z.string(),
  /** The page to read. */
  page: page.optional(),
});
export type MissingFigure = z.infer<typeof missingFigureSchema>;

/** What is worked out from a report's pages, and can be worked out again from the stored ones. */
export const analysisSchema = z.object({
  /** The period's last day as the report states it, ISO. */
  periodEnd: z.string().optional(),
  outline: outlineSchema,
  figures: z.array(figureSchema),
  missing: z.array(missingFigureSchema),
});
export type Analysis = z.infer<typeof analysisSchema>;
