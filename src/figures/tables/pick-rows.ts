/** Picks a table's rows by their labels, and tells which of the picked rows are totals of the others. */
import { distance } from "fastest-levenshtein";
import { rowMetric } from "../../core/figure.ts";
import { namesTotal } from "../../core/totals.ts";
import { labelKey } from "./labels.ts";
import type { ResultRow } from "./model.ts";

const CHINESE = /\p{sc=Han}.*/u;

/** A label's key, also without its bracketed words, and for each language of a bilingual one. */
function looseKeys(label: string | undefined): string[] {
  const wordings = [label ?? "", label?.replace(CHINESE, "") ?? "", CHINESE.exec(label ?? "")?.[0] ?? ""];
  return wordings.filter((wording) => labelKey(wording)).map(rowMetric);
}

/** The rows that "Net sales" or "Net sales > Aeronautics" names. The name of a section gives all of its rows. */
export function rowsNamed(name: string, rows: ResultRow[]): ResultRow[] {
  const labelsOf = ({ label, formerLabels }: ResultRow): string[] => [label, ...formerLabels];
  const isLike = (printed: string | undefined, asked: string): boolean => looseKeys(printed).includes(rowMetric(asked));
  const [section = "", label] = name.split(/>(.*)/s);
  const rules: ((row: ResultRow) => boolean)[] = [
    (row) => rowName(row) === name.trim() && Boolean(row.section),
    (row) => row.label !== "" && labelKey(row.label) === labelKey(name),
    (row) => label !== undefined && isLike(row.section, section) && labelKey(row.label) === labelKey(label),
    (row) => label !== undefined && isLike(row.section, section) && labelsOf(row).some((one) => isLike(one, label)),
    (row) => labelsOf(row).some((one) => isLike(one, name)),
    (row) => isLike(row.section, name),
  ];
  for (const rule of rules) {
    const found = rows.filter(rule);
    if (found.length > 0) return found;
  }
  return [];
}

/** A name that `rowsNamed` reads back. */
export function rowName({ section, label }: ResultRow): string {
  return section ? `${section} > ${label}`.trim() : label;
}

export function nearestRowNames(name: string, rows: ResultRow[], count: number): string[] {
  const asked = labelKey(name).slice(0, 200);
  const distanceOf = (text: string): number => {
    const key = labelKey(text);
    const isContained = key !== "" && (key.includes(asked) || asked.includes(key));
    return distance(asked, key) / Math.max(asked.length, key.length, 1) - Number(isContained);
  };
  const scored = rows.map((row) => ({
    name: rowName(row),
    by: Math.min(distanceOf(row.label), distanceOf(rowName(row))),
  }));
  const names = scored.sort((a, b) => a.by - b.by).map((one) => one.name);
  return [...new Set(names.filter(Boolean))].slice(0, count);
}

/** A total counts as one only beside its parts: "Total revenue" picked with "Total costs" is a series like any other. */
export function totalsAmong(rows: ResultRow[]): Set<ResultRow> {
  const picked = new Set(rows);
  const hasPickedPart = (row: ResultRow): boolean => {
    // Parts come from several reports, which may disagree about which row sums which.
    const parts = new Set(row.parts);
    for (const part of parts) for (const inner of part.parts) parts.add(inner);
    return [...parts].some((part) => part !== row && picked.has(part));
  };
  const saysTotal = ({ label, section }: ResultRow): boolean => !label || namesTotal(label) || namesTotal(section);
  const repeatsLabel = (row: ResultRow): boolean =>
    rows.some((other) => !saysTotal(other) && other.label === row.label);
  const hasPlainRow = rows.some((row) => !saysTotal(row) && row.parts.length === 0);
  return new Set(
    rows.filter((row) => {
      // "Consolidated > Net sales" sums the segments' "Net sales", whatever its own section shows.
      if (namesTotal(row.section) && repeatsLabel(row)) return true;
      return hasPickedPart(row) || (hasPlainRow && (!row.label || namesTotal(row.label)));
    }),
  );
}
