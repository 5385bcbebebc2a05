import type { Series } from "../../../charts/model.ts";
import { namesTotal } from "../../../core/totals.ts";
import { isNamedBy, readWords } from "../../../figures/tables/match-words.ts";
import { measureKey } from "../../../figures/tables/periods.ts";

/** All currencies count as one kind: a chart gives each a panel, and none may go missing. */
const kindOf = ({ unit = "" }: Series): string => (/^[A-Z]{3}$/.test(unit) ? "money" : unit);

/** The series under one column head: the plain amounts, or else the head that was asked for, the total, or the first. */
function ofOneHead(series: Series[], asked: string): Series[] {
  const [first] = series;
  if (!first || measureKey(first.head ?? "") === "") return series.filter(({ head }) => head === first?.head);
  const words = readWords(asked);
  const named = series.find(({ head }) => head && isNamedBy(words, head));
  // One row under several heads, such as revenue under each segment's name, is a series for each head.
  const isOneRow = series.every(({ tableRow }) => tableRow?.index === first.tableRow?.index);
  if (isOneRow && !named) return series.filter((one) => kindOf(one) === kindOf(first));
  const chosen = named ?? series.findLast(({ head }) => namesTotal(head)) ?? first;
  return series.filter(({ head }) => head === chosen.head);
}

/** Each row in the unit of its first value. If the caller did not choose the rows, also only money, or else the commonest unit. */
function ofOneKind(series: Series[], areRowsChosen: boolean): Series[] {
  const firstOfRow = new Map(series.toReversed().map((one) => [one.tableRow?.index, one]));
  const leading = series.filter((one) => kindOf(one) === kindOf(firstOfRow.get(one.tableRow?.index) ?? one));
  const kinds = leading.map(kindOf);
  const countOf = (kind: string): number => kinds.filter((other) => other === kind).length;
  const commonest = kinds.includes("money") ? "money" : [...new Set(kinds)].sort((a, b) => countOf(b) - countOf(a))[0];
  return areRowsChosen ? leading : leading.filter((one) => kindOf(one) === commonest);
}

/**
 * Marks what a chart of the bare data_id leaves out, so that it compares like with like. `focus` holds the indexes of
 * the rows to draw, and is absent when the caller chose the rows.
 */
export function withAsides(series: Series[], asked: string, focus: Set<number> | undefined): Series[] {
  const inFocus = series.filter(
    ({ tableRow, values }) => (focus?.has(tableRow?.index ?? -1) ?? true) && values.some((value) => value !== null),
  );
  const drawn = new Set(ofOneKind(ofOneHead(inFocus, asked), !focus));
  return series.map((one) => (drawn.size === 0 || drawn.has(one) ? one : { ...one, isAside: true }));
}
