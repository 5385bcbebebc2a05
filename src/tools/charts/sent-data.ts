import { defaultSeriesNames } from "../../charts/adapt.ts";
import type { ChartType } from "../../charts/chart-type.ts";
import { hasValues } from "../../charts/dataset.ts";
import type { Dataset } from "../../charts/model.ts";
import { limitFaults } from "../../charts/rules/limits.ts";
import { languageOf } from "../../charts/words.ts";
import type { Fault } from "../../core/refusal.ts";
import type { ChartArguments } from "./parameters.ts";

/** The form that a call's data must have. */
export type Form = Pick<ChartType, "takes" | "rows">;

/** What could be read of a call's parameters that failed to decode: arrays keep their length, with holes. */
export type Faulty = Partial<Record<keyof ChartArguments, unknown>>;

/** Labels that match the samples in number, and not their values, can only be the samples' names. */
function withSampleNames(args: ChartArguments, { takes }: Form): ChartArguments {
  const { categories, series_names, series_data } = args;
  const namesSamples = takes === "samples" && categories && categories.length === series_data?.length;
  if (!namesSamples || series_names?.some((name, index) => name !== categories[index])) return args;
  return { ...args, categories: undefined, series_names: series_names ?? categories };
}

/** The data in a call's own arguments, exactly as sent. */
export function sentData(given: ChartArguments, form: Form): Dataset {
  const args = withSampleNames(given, form);
  const { title, subtitle, categories = [], series_names, series_data = [], sources = [], targets, values } = args;
  if (form.takes === "flows") {
    const flows = sources.map((source, index) => ({
      source,
      target: targets?.[index] ?? "",
      value: values?.[index] ?? 0,
    }));
    return { categories: [], series: [], flows };
  }
  const { x_axis_name: xAxisName, y_axis_names: yAxisNames } = args;
  const language = languageOf({ title, subtitle, categories, series: [], xAxisName, yAxisNames });
  const names = series_names ?? defaultSeriesNames(series_data.length, language, form.rows);
  return { categories, series: series_data.map((row, index) => ({ name: names[index] ?? "", values: row })) };
}

export function countFaults(parameter: string, items: unknown[] | undefined, seriesCount: number): Fault[] {
  if (!items || items.length === seriesCount) return [];
  return [
    {
      error: `Parameter '${parameter}' has ${items.length} ${items.length === 1 ? "item" : "items"}, but 'series_data' has ${seriesCount} series.`,
      suggestion: `Send one item in '${parameter}' for each row of 'series_data'.`,
    },
  ];
}

function tableFaults(given: ChartArguments, form: Form): Fault[] {
  const { categories, series_names, series_data = [] } = withSampleNames(given, form);
  const transposed = series_data.length === categories?.length && series_data.length > 1;
  const advice =
    form.takes === "samples"
      ? "Name the samples with 'series_names' alone, and leave 'categories' out."
      : `${transposed ? "The rows look like categories: send one row a series. " : ""}` +
        "Give each series one value a category, with null where a value is missing.";
  const lengths = series_data.flatMap((row, index) =>
    categories && row.length !== categories.length
      ? {
          error: `Parameter 'series_data[${index}]' has ${row.length} values, but 'categories' has ${categories.length}.`,
          suggestion: advice,
        }
      : [],
  );
  return [...countFaults("series_names", series_names, series_data.length), ...lengths];
}

function flowFaults({ sources = [], targets = [], values = [] }: ChartArguments): Fault[] {
  if (sources.length === targets.length && sources.length === values.length) return [];
  return [
    {
      error: `Parameters 'sources', 'targets' and 'values' have ${sources.length}, ${targets.length} and ${values.length} items.`,
      suggestion: "Send one source, one target and one value for each flow.",
    },
  ];
}

const EXAMPLES: Record<string, string> = {
  series_data: "[[65, 59, 80]]",
  sources: '["Revenue", "Revenue"]',
  targets: '["Costs", "Profit"]',
  values: "[70, 30]",
};

export function emptinessFaults({ series, flows }: Dataset, parameter: string): Fault[] {
  if (flows || series.some(hasValues)) return [];
  return [
    {
      error: `Parameter '${parameter}' holds only gaps, so there is nothing to draw.`,
      suggestion: "Send data with at least one number.",
    },
  ];
}

/** Stand-ins for the holes in faulty arrays, so that their lengths and their other items can still be checked. */
function withPlaceholders(sound: ChartArguments, faulty: Faulty): ChartArguments {
  const args: Record<string, unknown> = { ...sound };
  for (const [name, items] of Object.entries(faulty)) {
    if (!Array.isArray(items)) continue;
    if (name !== "series_data") args[name] = items.map((item, index) => item ?? (name === "values" ? 1 : `#${index}`));
    else if (items.every(Array.isArray)) args[name] = items.map((row) => row.map((value) => value ?? null));
  }
  return args;
}

/**
 * Every fault of the data in a call's own arguments, beyond those of decoding. `further` checks data whose lengths
 * agree, even if some of its items could not be read.
 */
export function sentDataFaults(
  sound: ChartArguments,
  faulty: Faulty,
  { form, instead, further }: { form: Form; instead: string; further?(data: Dataset, args: ChartArguments): Fault[] },
): Fault[] {
  const args = withPlaceholders(sound, faulty);
  const needed = form.takes === "flows" ? (["sources", "targets", "values"] as const) : (["series_data"] as const);
  const absent = needed.filter((name) => !args[name]);
  if (absent.length > 0) {
    return absent
      .filter((name) => !(name in faulty))
      .map((name) => ({
        error: `Parameter '${name}' is missing or empty.`,
        suggestion: `Send '${name}' as an array${name === "series_data" ? " of arrays of numbers, one a series" : ""}, or send '${instead}' instead. Example: ${EXAMPLES[name]}`,
      }));
  }
  const data = sentData(args, form);
  const counts = form.takes === "flows" ? flowFaults(args) : tableFaults(args, form);
  const limits = limitFaults(data);
  const isWhole =
    counts.length === 0 || (form.takes !== "flows" && new Set(args.series_data?.map((row) => row.length)).size === 1);
  return [
    ...limits,
    ...(isWhole && limits.length === 0 ? (further?.(data, args) ?? []) : []),
    ...counts,
    ...("series_data" in faulty ? [] : emptinessFaults(data, "series_data")),
  ];
}
