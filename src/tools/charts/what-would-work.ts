/** Suggestions for stored data that does not suit the type asked for. Each one is tried before it is made. */
import { extentOf, hasValues, lengthOf, magnitudeOf, unitsOf } from "../../charts/dataset.ts";
import type { Dataset, Series } from "../../charts/model.ts";
import { CHART_TYPES, type ChartTypeId } from "../../charts/types/index.ts";
import { breakdownsOf } from "../../charts/wholes.ts";
import { namesTotal } from "../../core/totals.ts";
import { reuse } from "./chart-data.ts";
import type { ChartArguments } from "./parameters.ts";
import { TYPES_OF_TOOL } from "./types-of-tool.ts";

const MAX_SERIES_SUGGESTED = 8;
const MAX_STEPS_SUGGESTED = 40;
const MIN_SAMPLE = 5;

const namesOf = (series: Series[]): string[] => series.map(({ name }) => name);

const sizeOf = ({ values }: Series): number => magnitudeOf(extentOf([values]));

/** The latest period. Among a table's heads, the last total, or else the first, as revenue stands before its cost. */
function mainCategory({ categories, categoryKind }: Dataset, series: Series[]): string | undefined {
  const filled = categories.filter((_, index) => series.some(({ values }) => values[index] !== null));
  return categoryKind === "periods" ? filled.at(-1) : (filled.findLast(namesTotal) ?? filled[0]);
}

/** The series from the first up to each later one, the longest run first. A waterfall needs one that ends in a total. */
function runsFromFirst(series: Series[]): Series[][] {
  const runs = series.slice(0, MAX_STEPS_SUGGESTED).map((_, index) => series.slice(0, index + 1));
  return runs.filter((run) => run.length > 2 && run.some(({ isTotal }) => isTotal)).reverse();
}

/** Choices of series and categories that might suit the type, the most useful first. */
function candidateChoices(data: Dataset, stored: Dataset, wanted: ChartTypeId): ChartArguments[] {
  const { rows, axisRoles, addsUp } = CHART_TYPES[wanted];
  const drawn = data.series.filter(hasValues);
  const [unit] = unitsOf(drawn);
  const alike = axisRoles === "coordinates" ? drawn : drawn.filter((series) => series.unit === unit);
  // Where rows are added up, the first few of a table with totals would be the parts of nothing.
  const sets =
    addsUp && alike.some(({ isTotal }) => isTotal)
      ? breakdownsOf(alike, stored.series)
          .sort((a, b) => sizeOf(b.total) - sizeOf(a.total))
          .map(({ parts }) => parts)
      : [alike.slice(0, rows?.length ?? MAX_SERIES_SUGGESTED)];
  const ofAllPeriods = sets.map((set) => ({ series_names: namesOf(set) }));
  const hasColumns = data.categoryKind === "periods" || drawn.some(({ tableRow }) => tableRow);
  if (rows?.length !== 1 || !hasColumns) return ofAllPeriods;

  // The rows of one period become the slices or the steps.
  const main = mainCategory(data, alike);
  const categories = main === undefined ? [] : [main];
  const others = wanted === "waterfall_chart" ? runsFromFirst(alike) : sets.filter(({ length }) => length > 1);
  const ofMain = [alike, ...others].map((run) => ({ categories, series_names: namesOf(run) }));
  // A table's row along its periods would add up balances, and one period alone would be a pie of one slice.
  const suitsOneRow = data.categories.length > 1 && !drawn.some(({ tableRow }) => tableRow);
  return [{ categories }, ...ofMain, ...(suitsOneRow ? ofAllPeriods : [])];
}

export function whatWouldWork(stored: Dataset, chosen: Dataset, wanted: ChartTypeId, args: ChartArguments): string {
  const works = (id: ChartTypeId, choice: ChartArguments): boolean => {
    const { faults, sumWarning } = reuse(stored, id, choice);
    return faults.length === 0 && !sumWarning;
  };
  const choice = candidateChoices(chosen, stored, wanted).find((candidate) => works(wanted, { ...args, ...candidate }));
  const additions = Object.entries(choice ?? {}).map(([name, labels]) => `"${name}": ${JSON.stringify(labels)}`);

  const isWorthDrawing = (id: ChartTypeId): boolean =>
    CHART_TYPES[id].takes !== "samples" || lengthOf(stored) >= MIN_SAMPLE;
  const tools = Object.entries(TYPES_OF_TOOL).flatMap(([tool, ids]) => {
    const suited = ids.filter((id) => isWorthDrawing(id) && works(id, {}));
    return suited.length > 0 ? `${tool} (${suited.join(", ")})` : [];
  });
  return [
    choice ? `Keep this data_id and pick by name: add ${additions.join(", ")}.` : "",
    tools.length > 0 ? `This data_id alone works with ${tools.join(", ")}.` : "",
  ]
    .join(" ")
    .trim();
}
