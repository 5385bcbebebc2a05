/** Compares the printings of one figure across every loaded report of a company. */
import type { Figure } from "../core/figure.ts";
import { splitReportType } from "../core/identifiers.ts";
import { isPerShare, printedValue } from "./printed.ts";
import { leavesOf, type PrintedValue, type Value } from "./reading.ts";
import { isCurrent, type Report } from "./reports.ts";

/** Smaller differences between two printings of a figure are rounding. */
const RESTATED_SHARE = 0.005;
/** A bonus issue of one share for ten moves a figure per share by this much. */
const SPLIT_FACTOR = 1.09;
/** Figures per share are printed to the cent, so a change of one says nothing. */
const PER_SHARE_ROUNDING = 0.011;

export interface Restatement {
  first: PrintedValue;
  later: PrintedValue;
}

function differs(first: Figure, later: Figure): boolean {
  return (
    first.currency === later.currency && Math.abs(later.value - first.value) > RESTATED_SHARE * Math.abs(first.value)
  );
}

function isSameFigure(a: Figure, b: Figure): boolean {
  const isSameColumn = a.period === b.period && (!a.isQuarter === !b.isQuarter || a.period.endsWith("q1"));
  return isSameColumn && a.statement === b.statement;
}

/** Every printing of a figure, oldest first. Of several rows with its label, only one under its heading counts. */
function printingsOf(reports: Report[], { figure, report: own }: PrintedValue): PrintedValue[] {
  const printings: PrintedValue[] = [];
  for (const report of reports) {
    if (report !== own && !isCurrent(report)) continue;
    const rows =
      report === own ? [figure] : report.figures.get(figure.metric)?.filter((row) => isSameFigure(row, figure));
    const [only, second] =
      (rows && rows.length > 1 ? rows.filter((row) => row.section === figure.section) : rows) ?? [];
    if (only && !second) printings.push(printedValue(only, report));
  }
  return printings;
}

/** Most figures are never restated, and this finds that out without listing their printings. */
function isPrintedOtherwise(reports: Report[], { figure }: PrintedValue): boolean {
  const { metric, period, value } = figure;
  for (const { figures } of reports) {
    for (const row of figures.get(metric) ?? []) if (row.period === period && row.value !== value) return true;
  }
  return false;
}

/** The last printing of this figure, when it differs from the one shown. */
export function laterPrinting(reports: Report[], shown: PrintedValue): PrintedValue | undefined {
  const last = isPrintedOtherwise(reports, shown) ? printingsOf(reports, shown).at(-1) : undefined;
  return last && differs(shown.figure, last.figure) ? last : undefined;
}

/** The first printing of this figure, when it differs from the one shown. */
export function firstPrinting(reports: Report[], shown: PrintedValue): PrintedValue | undefined {
  const [first] = isPrintedOtherwise(reports, shown) ? printingsOf(reports, shown) : [];
  return first && differs(first.figure, shown.figure) ? first : undefined;
}

/** The comparatives of a metric that this report is the first to print differently. */
function restatementsBy(reports: Report[], report: Report, metric: string): Restatement[] {
  return (report.figures.get(metric) ?? []).flatMap((figure) => {
    const later = printedValue(figure, report);
    const printings = printingsOf(reports, later);
    const first = printings[printings.findIndex((printing) => printing.report === report) - 1];
    return first && differs(first.figure, figure) ? { first, later } : [];
  });
}

/**
 * A restatement that stands between two printings of one metric that a value takes from different reports. Either the
 * later report restates its comparatives and the earlier does not, or only the earlier figure was restated afterwards.
 */
export function restatementBetween(reports: Report[], value: Value): Restatement | undefined {
  const leaves = leavesOf(value).filter((leaf) => leaf.kind === "printed");
  for (const earlier of leaves) {
    for (const later of leaves) {
      const { metric } = earlier.figure;
      if (metric !== later.figure.metric || reports.indexOf(earlier.report) >= reports.indexOf(later.report)) continue;
      const [byLater] = restatementsBy(reports, later.report, metric);
      if (byLater && restatementsBy(reports, earlier.report, metric).length === 0) return byLater;
      const reprinted = laterPrinting(reports, earlier);
      if (reprinted && !laterPrinting(reports, later)) return { first: earlier, later: reprinted };
    }
  }
  return undefined;
}

/**
 * A comparative that a value sets against an earlier report's figure, when the comparative's own report is not loaded.
 * It may have been restated, as after a disposal, and no other printing could show that.
 */
export function uncheckedComparative(reports: Report[], value: Value): PrintedValue | undefined {
  const leaves = leavesOf(value).filter((leaf) => leaf.kind === "printed");
  const isAgainstEarlierReport = ({ figure, report }: PrintedValue): boolean =>
    leaves.some(
      (leaf) => leaf.figure.metric === figure.metric && reports.indexOf(leaf.report) < reports.indexOf(report),
    );
  return leaves.find(
    (leaf) =>
      splitReportType(leaf.figure.period).year < splitReportType(leaf.report.reportType).year &&
      isAgainstEarlierReport(leaf) &&
      printingsOf(reports, leaf).length === 1,
  );
}

function looksLikeSplit({ first, later }: Restatement): boolean {
  const factor = first.value / later.value;
  const isLarge = factor >= SPLIT_FACTOR || (factor > 0 && factor <= 1 / SPLIT_FACTOR);
  return isLarge && Math.abs(first.value - later.value) > PER_SHARE_ROUNDING;
}

/** A share split between the reports that these figures per share come from, seen in how a later one reprints them. */
export function splitAmong(reports: Report[], shown: PrintedValue[]): Restatement | undefined {
  const perShare = shown.filter(({ figure }) => isPerShare(figure));
  const positions = perShare.map(({ report }) => reports.indexOf(report));
  const [oldest, newest] = [Math.min(...positions), Math.max(...positions)];
  for (const metric of new Set(perShare.map(({ figure }) => figure.metric))) {
    for (const report of reports.slice(oldest + 1, newest + 1)) {
      const split = restatementsBy(reports, report, metric).find(looksLikeSplit);
      if (split) return split;
    }
  }
  return undefined;
}

/** A restatement of another quarter of the same year, by the table of quarters that this figure comes from. */
export function restatedSibling(reports: Report[], { figure, report }: PrintedValue): Restatement | undefined {
  if (!figure.isQuarter) return undefined;
  const year = figure.period.slice(0, 4);
  return restatementsBy(reports, report, figure.metric).find(
    ({ later }) => later.figure.period !== figure.period && later.figure.period.startsWith(year),
  );
}
