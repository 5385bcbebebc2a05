/** What a caller asks for: a standard metric, the printed label of a statement row, or a formula. */
import { fold } from "../core/fold.ts";
import { isLineMetric } from "../core/metrics/index.ts";
import { type Expression, partsOf, replaceTerms } from "./formula/expression.ts";
import { parseFormula } from "./formula/parse.ts";
import { storedMetricsOf } from "./formula/ratios.ts";
import { FormulaError } from "./formula/tokens.ts";
import { type Metric, parseMetric } from "./metrics.ts";
import type { Basis, Report } from "./reports.ts";
import { metricTerm, type RowTerm, rowTerm } from "./terms.ts";

export interface Entry {
  text: string;
  /** The standard name, the formula's name, or else the entry as given. */
  name: string;
  /** A formula that was given a name. */
  isNamed?: boolean;
  metric?: Metric;
  /** The entry as a label. For a company that prints such a row, this wins over `expression`. */
  row?: RowTerm;
  /** Whether `row` has nothing in it that only a formula would have. */
  isPlainLabel?: boolean;
  expression?: Expression;
  /** Why it is not a formula. */
  error?: FormulaError;
}

const squeeze = (text: string): string => fold(text).replace(/[–—−]/g, "-").replace(/\s/g, "");

/** "(loss)" or "(损失以"-"号填列)". */
const BRACKETED_NOTE = /\([^()]*\)/g;
/** The marks in "Long-term debt", "Profit/loss" and "Current assets > Other". */
const MARK_BETWEEN_WORDS = /(?<=\p{L})[-/>](?=\p{L})/gu;
const FORMULA_SIGN = /[-+*/^=<>()[\]_×÷%]/;

/** "balance_sheet > Inventories" names a statement, though an underscore is otherwise a sign of a formula. */
function isPlainLabel({ label }: RowTerm): boolean {
  const words = squeeze(label).replace(BRACKETED_NOTE, "").replace(MARK_BETWEEN_WORDS, "");
  return /\p{L}/u.test(words) && !FORMULA_SIGN.test(words);
}

/** "营业收入同比", "扣非净利润增长率", "capex_growth" or "revenue YoY". */
const ON_THE_YEAR = /^(.+?)(?:(?:同比)?(?:增长率?|增速)|同比|[ _](?:yoy(?:[ _]growth)?|growth(?:[ _]rate)?))$/i;
/** "营业收入环比" or "revenue QoQ". */
const ON_THE_QUARTER = /^(.+?)(?:环比(?:增长率?|增速)?|[ _]qoq(?:[ _]growth)?)$/i;

/** A line's growth, asked for in words. A ratio's is not, since "毛利率同比" means percentage points as often as percent. */
function growthInWords(text: string): Expression | undefined {
  const onTheQuarter = ON_THE_QUARTER.exec(text);
  const metric = parseMetric((onTheQuarter ?? ON_THE_YEAR.exec(text))?.[1] ?? "");
  if (!metric || !isLineMetric(metric)) return undefined;
  return parseFormula(`${onTheQuarter ? "qoq" : "growth"}(${metric})`).expression;
}

export function parseEntry(given: string): Entry {
  const text = given.trim();
  const metric = parseMetric(text);
  if (metric) return { text, name: metric, metric, expression: { type: "term", term: metricTerm(metric) } };
  const growth = growthInWords(text);
  if (growth) return { text, name: text, isNamed: true, expression: growth };
  const row = rowTerm(text);
  const asLabel = { row, isPlainLabel: isPlainLabel(row) };
  try {
    const { name, expression } = parseFormula(text);
    const isCall = "operand" in expression || expression.type === "mentions";
    const isSurelyFormula = name !== undefined || isCall || expression.type === "term";
    return { text, name: name ?? text, isNamed: name !== undefined, expression, ...(!isSurelyFormula && asLabel) };
  } catch (error) {
    if (!(error instanceof FormulaError)) throw error;
    return { text, name: text, ...asLabel, error };
  }
}

/** A row's stored name has no punctuation, so `(revenue - cost) / revenue` must not pass for the row "Revenue". */
function isPrintedAs(typed: string, label: string): boolean {
  const printed = squeeze(label);
  let from = 0;
  for (const character of squeeze(typed)) {
    from = printed.indexOf(character, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

/** What an entry means for a company with these reports. Nothing, when it is neither a label nor a sound formula. */
export function meaningOf({ row, isPlainLabel, expression }: Entry, reports: Report[]): Expression | undefined {
  if (!row) return expression;
  const isPrinted = reports.some(({ figures }) =>
    figures.get(row.key)?.some(({ label }) => isPlainLabel || isPrintedAs(row.label, label)),
  );
  return isPrinted || (isPlainLabel && !expression) ? { type: "term", term: row } : expression;
}

/** The same, where an entry that means nothing stands for a row that no report has. */
export function expressionOf(entry: Entry, reports: Report[]): Expression {
  return meaningOf(entry, reports) ?? { type: "term", term: { ...rowTerm(entry.text), key: "" } };
}

/**
 * A label in brackets stands for the standard metric of its name only if no company of the call prints such a row. A
 * row keeps its printed sign, so the two must not be ranked, summed or drawn together.
 */
export function withRowsSettled(expression: Expression, isPrinted: (key: string) => boolean): Expression {
  return replaceTerms(expression, (term) => ({
    type: "term",
    term: term.type === "row" && term.fallback && isPrinted(term.key) ? { ...term, fallback: undefined } : term,
  }));
}

export function withEntrySettled(entry: Entry, isPrinted: (key: string) => boolean): Entry {
  return { ...entry, expression: entry.expression && withRowsSettled(entry.expression, isPrinted) };
}

/** Whether any entry reads single quarters on this basis. */
export function readsQuarters(entries: Entry[], basis: Basis): boolean {
  const hasQoq = ({ expression }: Entry): boolean =>
    expression !== undefined && partsOf(expression).some(({ type }) => type === "qoq");
  return basis === "quarter" || entries.some(hasQoq);
}

/** The lines and rows that must be read for these entries. */
export function metricsNeeded(entries: Entry[]): string[] {
  const names = entries.flatMap(({ row, expression }) => [
    ...(row ? [row.key] : []),
    ...(expression ? storedMetricsOf(expression) : []),
  ]);
  return [...new Set(names)];
}

export function keywordsNeeded(entries: Entry[]): string[] {
  const parts = entries.flatMap(({ expression }) => (expression ? partsOf(expression) : []));
  return [...new Set(parts.flatMap((part) => (part.type === "mentions" ? part.keyword : [])))];
}

/** The labels in an expression that none of these reports prints. A stale report might, once it is read again. */
export function unknownRows(expression: Expression, reports: Report[]): RowTerm[] {
  return partsOf(expression).flatMap((part) => {
    if (part.type !== "term" || part.term.type !== "row" || part.term.fallback) return [];
    const { key } = part.term;
    return reports.some(({ figures }) => figures.has(key)) ? [] : part.term;
  });
}
