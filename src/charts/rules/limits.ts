import type { Fault } from "../../core/refusal.ts";
import { valueCountOf } from "../dataset.ts";
import type { Dataset } from "../model.ts";

export const LIMITS = {
  values: 100_000,
  series: 100,
  flows: 2000,
  /** Of a pie or donut; of a waterfall or funnel; of a treemap; of a radar. */
  slices: 1000,
  steps: 1000,
  tiles: 5000,
  spokes: 360,
  panels: 8,
  label: 300,
  subtitle: 600,
  magnitude: 1e100,
};

/** ECharts rounds an axis to 20 decimals, and cannot draw one whose whole range is finer. */
export const MIN_SCALE = 1e-15;

function tooSmall(values: (number | null)[], parameter: string): Fault[] {
  const index = values.findIndex(Boolean);
  if (index < 0 || values.some((value) => Math.abs(value ?? 0) >= MIN_SCALE)) return [];
  return [
    {
      error: `Parameter '${parameter}' has only values too near zero for an axis (under ${MIN_SCALE}), such as ${values[index]} at index ${index}.`,
      suggestion: "Send the values in a smaller unit, or send their logarithms.",
    },
  ];
}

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
  return [
    ...sizeFaults(series.length, valueCountOf(series), "series_data"),
    ...series.flatMap(({ values }, row) => tooLarge(values, `series_data[${row}]`)),
    ...series.flatMap(({ values }, row) => tooSmall(values, `series_data[${row}]`)),
    ...tooLarge(
      flows.map(({ value }) => value),
      "values",
    ),
  ];
}
