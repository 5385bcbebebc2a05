/** Bounds a still picture. It is 900 pixels wide, so it could not show more marks than these anyway. */
import { lengthOf, sum, valueCountOf } from "../dataset.ts";
import { exactNumber } from "../format.ts";
import type { Chart, Dataset } from "../model.ts";
import { atCategories } from "../panels.ts";
import { typeOf } from "../types/index.ts";
import { WORDS } from "../words.ts";

const MAX_MARKS = 5000;
/** A point of a line takes a tenth of the bytes of a bar or a cell. */
const MAX_LINE_POINTS = 20_000;

/** From each run of categories, the two at which the series together are lowest and highest, so that peaks survive. */
function extremes({ series }: Dataset, length: number, wanted: number): number[] {
  const run = Math.ceil((2 * length) / wanted);
  const kept: number[] = [];
  for (let start = 0; start < length; start += run) {
    const levels = Array.from({ length: Math.min(run, length - start) }, (_, offset) =>
      sum(series.map(({ values }) => values[start + offset] ?? null)),
    );
    const [lowest, highest] = [levels.indexOf(Math.min(...levels)), levels.lastIndexOf(Math.max(...levels))];
    kept.push(...new Set([start + Math.min(lowest, highest), start + Math.max(lowest, highest)]));
  }
  return kept;
}

function evenSample(length: number, wanted: number): number[] {
  return Array.from({ length: wanted }, (_, index) => Math.round((index * (length - 1)) / (wanted - 1)));
}

/** The chart with fewer categories, and a note that says so. Every value that remains is a real one. */
export function thinned(chart: Chart): Chart {
  const { data, language } = chart;
  const { takes, legend, axisRoles } = typeOf(chart);
  const limit = legend === "lines" ? MAX_LINE_POINTS : MAX_MARKS;
  // Samples are summed up as bins or boxes, however many values they have.
  if (takes !== "table" || valueCountOf(data.series) <= limit) return chart;

  const length = lengthOf(data);
  const wanted = Math.max(2, Math.floor(limit / data.series.length));
  const hasPeaks = axisRoles === undefined;
  const kept = hasPeaks ? extremes(data, length, wanted) : evenSample(length, wanted);
  const note = WORDS[language].sampled(
    exactNumber(kept.length * data.series.length),
    exactNumber(valueCountOf(data.series)),
  );
  const fewer = atCategories(data, kept);
  // The labels that are left must not be judged anew: numbered points would turn into named ones.
  const categories = axisRoles === "coordinates" ? [] : fewer.categories;
  const categoryKind = data.categoryKind ?? "periods";
  return { ...chart, data: { ...fewer, categories, categoryKind, notes: [note, ...(data.notes ?? [])] } };
}
