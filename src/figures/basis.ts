/** Reads a line or a row for the year to date, for a single quarter or for the trailing twelve months. */
import type { Figure } from "../core/figure.ts";
import { quarterBefore, yearBefore, yearEndBefore } from "../core/periods.ts";
import { figuresOf, type Nature, nameOf, natureOf, readPrinted, type StoredTerm } from "./printed.ts";
import { arithmeticGap, calculate, type Gap, isValue, type Reading, type Value } from "./reading.ts";
import { type Basis, type CompanyReports, isCurrent, ownReport, type Report, reportsCovering } from "./reports.ts";

/** Where a formula is being read. */
export interface Scope extends CompanyReports {
  /** The period that was asked for. */
  period: string;
  /** The report that gives every input of that period, and every earlier input that it prints. */
  anchor: Report;
}

/**
 * The gap for a period whose own report is not loaded. `detail` says why no other report gave the figure either, as a
 * comparative. Its page and its cause are kept.
 */
export function notLoaded(period: string, detail?: Gap): Gap {
  const fact = `The ${period} report is not loaded.`;
  const reason = detail ? `${fact} ${detail.reason.replace(fact, "").trim()}`.trim() : fact;
  return { ...detail, kind: "gap", reason, cause: detail?.cause ?? "not_loaded" };
}

function readYearToDate(scope: Scope, term: StoredTerm, period: string): Reading {
  const fromAnchor = readPrinted(scope.anchor, term, period);
  if (isValue(fromAnchor) || period === scope.period || fromAnchor.cause === "ambiguous") return fromAnchor;
  const readings = reportsCovering(scope, period).map((report) => readPrinted(report, term, period));
  const own = ownReport(scope.reports, period);
  return readings.find(isValue) ?? (own ? readPrinted(own, term, period) : notLoaded(period));
}

/** A three-month column: in a 10-Q, or in an annual report's table of quarters. */
function readPrintedQuarter(scope: Scope, term: StoredTerm, period: string): Reading | undefined {
  const others = scope.reports.filter(isCurrent);
  const isThatQuarter = (figure: Figure): boolean =>
    figure.period === period && (figure.isQuarter || period.endsWith("q1"));
  for (const report of [scope.anchor, ...(scope.restated ? others.reverse() : others)]) {
    if (!report.figures.get(term.type === "row" ? term.key : term.metric)?.some(isThatQuarter)) continue;
    const reading = readPrinted(report, term, period, true);
    if (isValue(reading)) return reading;
  }
  return undefined;
}

/**
 * An annual report seldom prints its last quarter, and the earnings release that it supersedes does. The release serves
 * only if the report confirms its year to date.
 */
function readReleasedQuarter(scope: Scope, term: StoredTerm, period: string, yearToDate: Value): Value | undefined {
  for (const release of scope.reports.filter(({ kind }) => kind === "earnings_release")) {
    const released = readPrinted(release, term, period);
    if (!isValue(released) || released.value !== yearToDate.value) continue;
    const quarter = readPrinted(release, term, period, true);
    if (isValue(quarter) && quarter.unit.currency === yearToDate.unit.currency) return quarter;
  }
  return undefined;
}

function natureIn(scope: Scope, term: StoredTerm): Nature {
  const figures = figuresOf(scope.anchor, term);
  return Array.isArray(figures) && figures[0] ? natureOf(figures[0]) : "flow";
}

function neverDerived(term: StoredTerm, span: string, yearToDate: Value): Gap {
  const reason = `No loaded report gives ${nameOf(term)} for ${span}, and a figure per share, a share count or an opening balance is never derived by subtraction.`;
  return arithmeticGap("not_derivable", reason, yearToDate);
}

const derived = (reading: Reading): Reading =>
  reading.kind === "operation" ? { ...reading, isDerived: true } : reading;

const hasQuarterlyReports = ({ reports }: CompanyReports): boolean =>
  reports.some(({ reportType }) => reportType.includes("q"));

/** The year to date less that of the quarter before. */
function deriveQuarter(scope: Scope, term: StoredTerm, period: string, nature: Nature, yearToDate: Value): Reading {
  if (nature !== "flow") {
    const gap = neverDerived(term, `the last quarter of ${period}`, yearToDate);
    // An earlier analyser read no three-month columns.
    return gap.report?.isStale ? { ...gap, cause: "stale" } : gap;
  }
  // A comparative may be restated, so it is paired with the comparative of the same year's earlier report.
  const isComparative = yearToDate.kind === "printed" && yearToDate.report.reportType === yearBefore(period, -1);
  const companion = isComparative ? ownReport(scope.reports, yearBefore(quarterBefore(period), -1)) : undefined;
  const earlier = readYearToDate({ ...scope, anchor: companion ?? scope.anchor }, term, quarterBefore(period));
  if (isValue(earlier)) return derived(calculate(yearToDate, "-", earlier));
  const reason = `The quarter is ${period} less ${quarterBefore(period)}. ${earlier.reason}`;
  return { ...earlier, reason, cause: hasQuarterlyReports(scope) ? earlier.cause : "half_yearly" };
}

function readQuarter(scope: Scope, term: StoredTerm, period: string, nature: Nature): Reading {
  const printed = readPrintedQuarter(scope, term, period);
  if (printed) return printed;
  const yearToDate = readYearToDate(scope, term, period);
  if (!isValue(yearToDate) || period.endsWith("q1")) return yearToDate;
  return readReleasedQuarter(scope, term, period, yearToDate) ?? deriveQuarter(scope, term, period, nature, yearToDate);
}

function readTrailingYear(scope: Scope, term: StoredTerm, period: string, nature: Nature): Reading {
  const yearToDate = readYearToDate(scope, term, period);
  if (!isValue(yearToDate)) return yearToDate;
  if (nature !== "flow") return neverDerived(term, `the twelve months to ${period}`, yearToDate);
  const [lastYear, sameMonths] = [yearEndBefore(period), yearBefore(period)];
  const sum = calculate(yearToDate, "+", readYearToDate(scope, term, lastYear));
  const reading = calculate(sum, "-", readYearToDate(scope, term, sameMonths));
  if (isValue(reading)) return derived(reading);
  return {
    ...reading,
    reason: `The twelve months are ${period} plus ${lastYear} less ${sameMonths}. ${reading.reason}`,
  };
}

export function readOnBasis(scope: Scope, term: StoredTerm, period: string, basis: Basis): Reading {
  if (basis === "reported" || (basis === "ttm" && period.endsWith("a4"))) return readYearToDate(scope, term, period);
  const nature = natureIn(scope, term);
  if (nature === "balance") return readYearToDate(scope, term, period);
  return basis === "quarter" ? readQuarter(scope, term, period, nature) : readTrailingYear(scope, term, period, nature);
}

/** The period whose closing balance opens this one. */
export function openingPeriod(period: string, basis: Basis): string {
  if (basis === "reported") return yearEndBefore(period);
  return basis === "quarter" ? quarterBefore(period) : yearBefore(period);
}
