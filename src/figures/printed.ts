/** Finds a line or a row in one report. */
import { type Figure, rowMetric } from "../core/figure.ts";
import { fold } from "../core/fold.ts";
import { compareReportTypes } from "../core/identifiers.ts";
import { isLineMetric, LINE_METRICS, STATEMENT_LINES } from "../core/metrics/index.ts";
import { printedUnit } from "./formula/units.ts";
import type { Gap, PrintedValue } from "./reading.ts";
import { describeReport, type Report } from "./reports.ts";
import type { RowTerm, Term } from "./terms.ts";

export type StoredTerm = Exclude<Term, { type: "ratio" }>;

export const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

export const nameOf = (term: StoredTerm): string => (term.type === "row" ? `[${term.text}]` : term.metric);

/** `opening` is the cash at the start of the year. `unsummable` is an amount per share, a share count or a rate. */
export type Nature = "flow" | "balance" | "opening" | "unsummable";

/** "期初现金及现金等价物余额" or "Cash at beginning of period" or "Cash at 1 January". */
const OPENING = /[期年]初|beginning|\bstart\b|\bat 1(st)? [a-z]|\b[a-z]+ 1(?!\d)/;

export function natureOf(figure: Figure): Nature {
  if (isLineMetric(figure.metric)) {
    const { kind } = STATEMENT_LINES[figure.metric];
    return kind === "per_share" ? "unsummable" : kind;
  }
  if (figure.statement === "balance_sheet") return "balance";
  if (figure.isBalance) return OPENING.test(fold(figure.label)) ? "opening" : "balance";
  return figure.isPerShare || !/^[A-Z]{3}$/.test(figure.currency) ? "unsummable" : "flow";
}

/** Store format 1 did not mark these on their figures. */
const PER_SHARE_LINES = new Set<string>(LINE_METRICS.filter((metric) => STATEMENT_LINES[metric].kind === "per_share"));

export function isPerShare({ metric, isPerShare }: Figure): boolean {
  return isPerShare === true || PER_SHARE_LINES.has(metric);
}

export function printedValue(figure: Figure, report: Report): PrintedValue {
  return {
    kind: "printed",
    value: figure.value,
    unit: printedUnit(figure.currency, isPerShare(figure)),
    figure,
    report,
  };
}

/** The rows that a label names: those under the heading given, and of those, the ones printed exactly so, if any. */
function namedRows(report: Report, { key, label, within }: RowTerm): Figure[] {
  let rows = report.figures.get(key) ?? [];
  if (within) {
    const headings = within.split(">").map(rowMetric);
    const standsUnder = (row: Figure, heading: string): boolean =>
      rowMetric(row.statement ?? "") === heading || rowMetric(row.section ?? "") === heading;
    rows = rows.filter((row) => headings.every((heading) => standsUnder(row, heading)));
  }
  if (rows.every((row) => row.label === rows[0]?.label)) return rows;
  // "Basic (in shares)" picks its row, but a bare label must not hide its twin behind a numbering or a note.
  const squeeze = (text: string): string => fold(text).replace(/\s/g, "");
  const isDecorated = /[(:、.]/.test(squeeze(label));
  const exact = isDecorated ? rows.filter((row) => squeeze(row.label) === squeeze(label)) : [];
  return exact.length > 0 ? exact : rows;
}

const isSameColumn = (a: Figure, b: Figure): boolean => a.period === b.period && !a.isQuarter === !b.isQuarter;

/** Rows with one label are one row when they always agree, as net income does in two statements. */
function areOneRow(rows: Figure[]): boolean {
  return rows.every((row) =>
    rows.every((other) => {
      const isSameKind = (row.statement === "balance_sheet") === (other.statement === "balance_sheet");
      return isSameKind && (!isSameColumn(row, other) || row.value === other.value);
    }),
  );
}

function ambiguity(report: Report, term: RowTerm, rows: Figure[]): Gap {
  const differInStatement = distinct(rows.map((row) => row.statement)).length > 1;
  const candidates = rows.map((row) => {
    const hasTwin = rows.some((other) => other.statement === row.statement && other.section !== row.section);
    const path = [differInStatement && row.statement, (hasTwin || !differInStatement) && row.section, row.label];
    return `[${path.filter(Boolean).join(" > ")}] on page ${row.page}`;
  });
  const choices = distinct(candidates);
  const which = choices.length > 1 ? `: ${choices.join(", ")}` : ` on page ${rows[0]?.page}, under the same heading`;
  const reason = `The ${describeReport(report)} has several rows named ${nameOf(term)}${which}.`;
  return { kind: "gap", reason, page: rows[0]?.page, report, cause: "ambiguous" };
}

/** Every column of a line or row in a report, or a gap when its label names several rows. */
export function figuresOf(report: Report, term: StoredTerm): Figure[] | Gap {
  if (term.type === "line") return report.figures.get(term.metric) ?? [];
  const rows = namedRows(report, term);
  return areOneRow(rows) ? rows : ambiguity(report, term, rows);
}

/** Why a report has no figure of a term for any period. */
function whyAbsent(report: Report, term: StoredTerm): Gap {
  const gap = (words: string): Gap => ({ kind: "gap", reason: `The ${describeReport(report)} ${words}.`, report });
  const name = nameOf(term);
  if (report.isStale) return { ...gap(`was analysed before ${name} could be read`), cause: "stale" };
  if (term.type === "line") return gap(`gives no ${name}`);
  if (report.kind === "summary") return gap(`has no statement row ${name}, and the full report is not loaded`);
  return { ...gap(`has no statement row ${name}`), cause: "no_such_row", row: term };
}

/** Why a report that prints these columns of a term has none for the period. */
function whyNotPrinted(report: Report, term: StoredTerm, figures: Figure[], period: string): Gap {
  const source = `The ${describeReport(report)}`;
  const missing = term.type === "line" ? report.missing?.get(term.metric) : undefined;
  if (missing && (period === report.reportType || figures.length === 0)) {
    return { kind: "gap", reason: missing.reason, page: missing.page, report };
  }
  if (figures.length === 0) return whyAbsent(report, term);
  if (period === report.reportType) {
    const reason = `${source} prints no amount of ${nameOf(term)} for ${period}.`;
    return { kind: "gap", reason, page: figures[0]?.page, report };
  }
  const periods = distinct(figures.map((figure) => figure.period)).sort((a, b) => compareReportTypes(b, a));
  return { kind: "gap", reason: `${source} gives ${nameOf(term)} only for ${periods.join(" and ")}.` };
}

/** A term's figure for the year to date, or for the last three months, as one report prints it. */
export function readPrinted(report: Report, term: StoredTerm, period: string, isQuarter = false): PrintedValue | Gap {
  const figures = figuresOf(report, term);
  if (!Array.isArray(figures)) return figures;
  for (const figure of figures) {
    if (figure.period !== period) continue;
    // The first quarter is its own year to date.
    if (!figure.isQuarter === !isQuarter || period.endsWith("q1")) return printedValue(figure, report);
  }
  return whyNotPrinted(report, term, figures, period);
}
