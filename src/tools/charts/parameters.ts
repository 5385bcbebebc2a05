import { z } from "zod";
import { LIMITS } from "../../charts/rules/limits.ts";
import { TEMPLATE_IDS } from "../../charts/templates.ts";

// Every word here is paid for once in each tool that lists it.

const label = z.string().max(LIMITS.label);

export function labels(description: string, maxItems = LIMITS.values): z.ZodOptional<z.ZodArray<z.ZodString>> {
  return z.array(label).max(maxItems).optional().describe(description);
}

export function rows(description: string): z.ZodOptional<z.ZodArray<z.ZodArray<z.ZodNullable<z.ZodNumber>>>> {
  return z.array(z.array(z.number().nullable())).optional().describe(description);
}

export const HEADING = {
  title: label.optional().describe("Example: Sales"),
  subtitle: z.string().max(LIMITS.subtitle).optional().describe("Example: By region"),
  source: label.optional().describe("Example: Filings"),
};

export const TABLE = {
  categories: labels('Example: ["Q1","Q2"]'),
  series_names: labels('Example: ["East","West"]'),
  series_data: rows("One row a series, one value a category. Example: [[5,7],[3,4]]"),
};

export const AXES = {
  x_axis_name: label.optional().describe("Example: Quarter"),
  y_axis_names: labels('Example: ["USD"]', 2),
};

export const STYLE_AND_ID = {
  template_id: z.enum(TEMPLATE_IDS).default("default").describe("Example: paper"),
  data_id: z.string().optional().describe("Replaces all data. Example: d_3f9a"),
};

/** The arguments of any chart tool. */
export interface ChartArguments {
  title?: string;
  subtitle?: string;
  source?: string;
  categories?: string[];
  series_names?: string[];
  series_data?: (number | null)[][];
  series_types?: ("bar" | "line")[];
  totals?: string[];
  sources?: string[];
  targets?: string[];
  values?: number[];
  x_axis_name?: string;
  y_axis_names?: string[];
  data_id?: string;
}

/** Models that must fill in every parameter send an empty list for one that they leave out. */
export function withoutEmptyLists<Given extends ChartArguments>(args: Given): Given {
  const isEmpty = (name: string, value: unknown): boolean =>
    Array.isArray(value) &&
    value.every((item) => (Array.isArray(item) ? item.length === 0 : name === "y_axis_names" && item === ""));
  return Object.fromEntries(Object.entries(args).filter(([name, value]) => !isEmpty(name, value))) as Given;
}
