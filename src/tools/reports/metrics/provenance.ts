import type { Citation, CitedAmount, Place, Provenance } from "../../../core/citation.ts";
import { isLineMetric } from "../../../core/metrics/index.ts";
import type { MetricCell, ReadingOptions } from "../../../figures/cells.ts";
import { type Expression, writeExpression } from "../../../figures/formula/expression.ts";
import { RATIO_EXPRESSIONS } from "../../../figures/formula/ratios.ts";
import { unitName } from "../../../figures/formula/units.ts";
import { isValue, leavesOf, type PrintedValue, type Value } from "../../../figures/reading.ts";
import type { Report } from "../../../figures/reports.ts";
import { firstPrinting, laterPrinting } from "../../../figures/restatements.ts";
import { type Input, workingOf, writeWorking } from "../../../figures/working.ts";
import type { Words } from "./words.ts";

/** A built-in ratio that is asked for by name is shown as its formula. */
export function openedUp(expression: Expression): Expression {
  return expression.type === "term" && expression.term.type === "ratio"
    ? RATIO_EXPRESSIONS[expression.term.metric]
    : expression;
}

/** A derived quarter or year as the periods that it is made from: "Revenue FY2024 − Revenue 9M 2024". */
export function writeDerivation(value: Value, writeLeaf: (leaf: PrintedValue) => string): string {
  const text = writeWorking(value, (leaf) => (leaf.kind === "printed" ? writeLeaf(leaf) : ""), " ");
  return text.replaceAll(" - ", " − ");
}

export const isDerived = (value: Value): boolean => value.kind === "operation" && value.isDerived === true;

/** Whether an input covers other months than the figure that it goes into. */
function isOfOtherPeriod({ period, isQuarter }: Input, { column }: MetricCell, { basis }: ReadingOptions): boolean {
  return period !== column.period || (basis !== "reported" && !isQuarter);
}

function formulaInWords({ expression }: MetricCell, value: Value, words: Words): string {
  if (value.kind === "printed") return value.figure.label;
  if (!isDerived(value)) return writeExpression(openedUp(expression), words.notation);
  return writeDerivation(value, ({ figure: { metric, label, period } }) => {
    return `${isLineMetric(metric) ? words.metric(metric) : label} (${words.period(period)})`;
  });
}

function citationOf({ id }: Report, { page, row, column, length }: Place): Citation {
  return { document: id, page, row, column, length };
}

function citedAmount({ figure, report, unit }: PrintedValue): CitedAmount {
  const citation = citationOf(report, figure);
  return { label: figure.label, value: figure.value, unit: unitName(unit), citation };
}

function otherPrinting({ subject }: MetricCell, shown: PrintedValue): Provenance["restatement"] {
  const later = laterPrinting(subject.reports, shown);
  const other = later ?? firstPrinting(subject.reports, shown);
  return other && { ...citedAmount(other), isLater: later !== undefined };
}

/** Says so when a value is not from the period's own column of a statement. */
function sourceNote(value: Value, period: string, { basis }: ReadingOptions, words: Words): string | undefined {
  const [first] = leavesOf(value);
  if (first?.kind !== "printed" || first.figure.period !== period) return undefined;
  if (first.figure.isKeyFigure) return words.keyFigures;
  return first.report.reportType === period ? undefined : words.comparative(words.period(period, basis));
}

/** Where a data set's value is printed, how it was computed, or why it is a gap. */
export function provenanceOf(cell: MetricCell, readingOptions: ReadingOptions, words: Words): Provenance {
  const { reading, column } = cell;
  if (!isValue(reading)) {
    const { report, page } = reading;
    return {
      kind: "missing",
      reason: words.gap(reading),
      citation: report && page ? { document: report.id, page } : undefined,
    };
  }
  const note = sourceNote(reading, column.period, readingOptions, words);
  const restatement = reading.kind === "printed" ? otherPrinting(cell, reading) : undefined;
  if (reading.kind === "printed" && !reading.figure.inputs) {
    const { label, citation } = citedAmount(reading);
    return { kind: "printed", label, citation, note, restatement };
  }
  const { inputs, expression } = workingOf(reading);
  return {
    kind: "computed",
    formula: formulaInWords(cell, reading, words),
    expression,
    inputs: inputs.map((input) => ({
      label: input.label,
      value: input.value,
      unit: input.unit && words.unit(input.unit),
      period: isOfOtherPeriod(input, cell, readingOptions)
        ? words.period(input.period, input.isQuarter ? "quarter" : "reported")
        : undefined,
      citation: citationOf(input.report, input.place),
    })),
    note,
    restatement,
  };
}
