/** A table often holds more than one chart can show truthfully. This picks the rows that the request was about. */
import { isNamedBy, readWords } from "./match-words.ts";
import type { ResultRow, ResultTable } from "./model.ts";

/** Sections such as "By product" and "By region", each of which breaks down the same total. */
export function parallelSections({ rows, columns }: ResultTable, totals: Set<ResultRow>): string[] {
  const parallel = new Set<string>();
  for (const at of columns.keys()) {
    const sums = new Map<string, number>();
    for (const row of rows) {
      const { value = 0, unit } = row.values[at] ?? {};
      if (row.section && unit !== "%" && !totals.has(row)) sums.set(row.section, (sums.get(row.section) ?? 0) + value);
    }
    const grandTotals = [...totals].flatMap(({ values }) => values[at]?.value ?? []);
    // Rows are rounded, so their sum may miss the total by a little.
    const isClose = (a: number, b: number): boolean => a !== 0 && Math.abs(a - b) <= Math.abs(a) * 1e-4;
    for (const [name, sum] of sums) {
      const hasTwin = [...sums].some(([other, its]) => other !== name && isClose(sum, its));
      if (hasTwin && (grandTotals.length === 0 || grandTotals.some((total) => isClose(sum, total)))) parallel.add(name);
    }
  }
  return [...new Set(rows.flatMap(({ section }) => (section && parallel.has(section) ? section : [])))];
}

/**
 * For "revenue by product", the section "By product". For "net sales by segment", each segment's row "Net sales".
 * Otherwise every row, but only the first of several breakdowns of one total.
 */
export function rowsInFocus(table: ResultTable, totals: Set<ResultRow>, asked: string): ResultRow[] {
  const words = readWords(asked);
  // An "of which" row would be counted twice, unless it is one of the parts that a total is known to have.
  const parts = new Set(table.rows.flatMap((row) => row.parts));
  const rows = table.rows.filter((row) => !row.isOfWhich || parts.has(row));
  const isNamed = (text: string): boolean => asked !== "" && isNamedBy(words, text);
  const inNamedSection = rows.filter(({ section }) => section && isNamed(section));
  if (inNamedSection.length > 0) return inNamedSection;
  const named = rows.filter(({ section, label }) => section && isNamed(label));
  if (new Set(named.map(({ section }) => section)).size > 1) return named;
  const otherBreakdowns = parallelSections(table, totals).slice(1);
  return rows.filter(({ section = "" }) => !otherBreakdowns.includes(section));
}
