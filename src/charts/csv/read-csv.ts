import { type Fault, quote, Refusal } from "../../core/refusal.ts";
import type { Dataset } from "../model.ts";
import { LIMITS, sizeFaults } from "../rules/limits.ts";
import { readNumberCell } from "./cells.ts";
import { readColumns } from "./columns.ts";
import { CSV_EXAMPLE, type Grid, readGrid } from "./grid.ts";
import { withLabelsFirst } from "./label-column.ts";

/** "Total", "Grand total:", "合计". */
const TOTAL_ROW = /^((grand |sub)?totals?|sum|[合总總小][计計]):?$/i;

function labelFaults({ header, body }: Grid, first: number): Fault[] {
  const labels = [...header, ...(first > 0 ? body.map(({ cells }) => cells[0] ?? "") : [])];
  const long = labels.find((label) => label.length > LIMITS.label);
  const unnamed = header.indexOf("", first);
  const faults: Fault[] = [];
  if (long) {
    faults.push({
      error: `Parameter 'csv' has a label of ${long.length} characters: ${quote(long)}.`,
      suggestion: `Use at most ${LIMITS.label} characters a label.`,
    });
  }
  if (unnamed >= 0) {
    faults.push({
      error: `Parameter 'csv' has no name for column ${unnamed + 1} in its header (${quote(header.join(", "))}).`,
      suggestion: `Use one header row that names every column of values. ${CSV_EXAMPLE}`,
    });
  }
  return faults;
}

/** What the table's layout may have been meant otherwise. */
function layoutWarnings({ categories, series, xAxisName }: Dataset): string[] {
  const warnings: string[] = [];
  const total = categories.find((label) => TOTAL_ROW.test(label));
  if (total) warnings.push(`The row ${quote(total)} is kept as a category. Remove it if it only sums the others.`);
  if (categories.length > 0 && series.every(({ values }) => values.at(-1) === null)) {
    warnings.push(`The last row, ${quote(categories.at(-1))}, has no values and is a gap. Remove it if it is a note.`);
  }
  const areConsecutive = categories.every(
    (label, index) => index === 0 || Math.abs(Number(label) - Number(categories[index - 1])) === 1,
  );
  if (!areConsecutive && categories.every(readNumberCell)) {
    warnings.push(
      `The first column, ${quote(xAxisName ?? "")}, was read as labels. To use it as a series, put a column of labels before it.`,
    );
  }
  return warnings;
}

/** One column holds the categories, unless it is the only one, and each other column is a series. */
export function readCsv(text: string): { data: Dataset; warnings: string[] } {
  const { grid, warnings: rearranged } = withLabelsFirst(readGrid(text));
  const { header, body, preamble } = grid;
  const first = header.length > 1 ? 1 : 0;
  const tooBig = sizeFaults(header.length - first, (header.length - first) * body.length, "csv");
  if (tooBig.length > 0) throw new Refusal(tooBig);

  const { series, faults, warnings } = readColumns(grid, first);
  faults.unshift(...labelFaults(grid, first));
  if (faults.length > 0) throw new Refusal(faults);

  const [title, ...notes] = preamble.filter((line) => line.length <= LIMITS.label).slice(0, 3);
  const data: Dataset = {
    categories: first > 0 ? body.map(({ cells }) => cells[0] ?? "") : [],
    series,
    title,
    subtitle: notes.join(" ") || undefined,
    xAxisName: (first > 0 && header[0]) || undefined,
  };
  return { data, warnings: [...rearranged, ...warnings, ...layoutWarnings(data)] };
}
