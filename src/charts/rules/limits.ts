import type { Fault } from "../../refusal.ts";
import type { Dataset } from "../model.ts";

export const LIMITS = { values: 100_000, series: 100, flows: 2000, label: 300, subtitle: 600, magnitude: 1e100 };

function tooLarge(values: (number | null)[], parameter: string): Fault[] {
  const index = values.findIndex((value) => Math.abs(value ?? 0) > LIMITS.magnitude);
  if (index < 0) return [];
  return [
    {
      error: `Parameter '${parameter}' has the value ${values[index]} at index ${index}, beyond the limit of ${LIMITS.magnitude}.`,
      suggestion: "Send the values in a larger unit.",
    },
  ];
}

export function sizeFaults(seriesCount: number, valueCount: number, parameter: string): Fault[] {
  const faults: Fault[] = [];
  if (seriesCount > LIMITS.series) {
    faults.push({
      error: `Parameter '${parameter}' has ${seriesCount} series, more than the limit of ${LIMITS.series}.`,
      suggestion: `Send at most ${LIMITS.series} series, each holding its values for all categories or points.`,
    });
  }
  if (valueCount > LIMITS.values) {
    faults.push({
      error: `Parameter '${parameter}' has ${valueCount} values, more than the limit of 100,000.`,
      suggestion:
        "Aggregate the data (by day or month, say) to at most 100,000 values, or split it over several charts.",
    });
  }
  return faults;
}

export function limitFaults({ series, flows = [] }: Dataset): Fault[] {
  const valueCount = series.reduce((count, { values }) => count + values.length, 0);
  return [
    ...sizeFaults(series.length, valueCount, "series_data"),
    ...series.flatMap(({ values }, row) => tooLarge(values, `series_data[${row}]`)),
    ...tooLarge(
      flows.map(({ value }) => value),
      "values",
    ),
  ];
}
