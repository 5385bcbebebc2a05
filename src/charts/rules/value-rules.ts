import { type Fault, quote } from "../../core/refusal.ts";
import type { Rule } from "../chart-type.ts";
import { lengthOf } from "../dataset.ts";
import type { Dataset } from "../model.ts";

/** Names a position for the caller: "index 2 ('March')". */
export function placeOf({ categories }: Dataset, index: number): string {
  const category = categories[index];
  return category === undefined ? `index ${index}` : `index ${index} (${quote(category)})`;
}

export function negativesIn(data: Dataset, row: number, suggestion: string): Fault[] {
  return (data.series[row]?.values ?? []).flatMap((value, index) =>
    value !== null && value < 0
      ? {
          error: `Parameter 'series_data[${row}]' has the negative value ${value} at ${placeOf(data, index)}.`,
          suggestion,
        }
      : [],
  );
}

export const noNegatives: Rule = (data) =>
  data.series.flatMap((_, row) =>
    negativesIn(data, row, "A part of a whole cannot be negative. Use createBarChart (bar_chart) for signed values."),
  );

export const notAllZero: Rule = ({ series }) =>
  series.some(({ values }) => values.some(Boolean))
    ? []
    : [
        {
          error: "Every value of 'series_data' is zero, so there is no whole to divide.",
          suggestion: "Send at least one value above zero, or use createBarChart (bar_chart).",
        },
      ];

/** A point or candle that lacks any of its values is not drawn, so at least one must have them all. */
export const someWholePoint: Rule = ({ series }) =>
  series[0]?.values.some((_, index) => series.every(({ values }) => values[index] !== null))
    ? []
    : [
        {
          error: "No position of 'series_data' has a value in every row, so there is nothing to draw.",
          suggestion: "Give at least one point all of its values, or use createBarChart (bar_chart).",
        },
      ];

export function atMostCategories(limit: number): Rule {
  return (data) =>
    lengthOf(data) <= limit
      ? []
      : [
          {
            error: `Parameter 'series_data' has ${lengthOf(data)} values a row, more than this type's limit of ${limit}.`,
            suggestion: "Group the small ones, or use createBarChart (bar_chart).",
          },
        ];
}
