/** Why figures may mislead when they are set side by side. These are the facts; a tool words them. */
import type { Figure } from "../core/figure.ts";
import { compareReportTypes, splitReportType } from "../core/identifiers.ts";
import { MONTHS_COVERED, quarterBefore, yearBefore } from "../core/periods.ts";
import type { MetricCell, ReadingOptions } from "./cells.ts";
import { currencyOf } from "./formula/units.ts";
import { distinct, natureOf } from "./printed.ts";
import { isValue, leavesOf, type PrintedValue, type Value } from "./reading.ts";
import { isProvisional, type Report, reportsCovering } from "./reports.ts";
import {
  firstPrinting,
  laterPrinting,
  type Restatement,
  restatedSibling,
  restatementBetween,
  splitAmong,
  uncheckedComparative,
} from "./restatements.ts";
import type { Subject } from "./subjects.ts";

type ForSubject<Fact> = Fact & { subject: Subject };

/** Each list is empty when its caution does not apply. */
export interface Cautions {
  /** One period of each length, when flows cover different numbers of months. */
  mixedLengths: string[];
  /** One period for each fiscal year end, when they differ. `end` is a day, or a month where the day is not known. */
  yearEnds: ForSubject<{ period: string; end: string }>[];
  currencies: string[];
  /** Shown as first reported, and printed differently later. */
  restatedLater: ForSubject<Restatement>[];
  /** Asked for as last reported, but taken from an earlier report, since the last one lacks an input. */
  notLastPrinting: ForSubject<Restatement>[];
  /** Shown as last reported, which differs from the first printing. */
  restatedHere: ForSubject<Restatement>[];
  /** A value of `period` takes inputs from both sides of a restatement. */
  restatedBetween: ForSubject<Restatement & { period: string }>[];
  /** A value of `period` sets a comparative, which may be restated, against an earlier report's figure. */
  unchecked: ForSubject<{ period: string; comparative: PrintedValue }>[];
  /** The quarter `period` comes from a report that restates other quarters of its year, which are shown as first reported. */
  restatedQuarters: ForSubject<Restatement & { period: string }>[];
  splits: ForSubject<Restatement>[];
  /** Periods left out between those asked for, and whether a loaded report covers them. */
  skipped: { period: string; isCovered: boolean }[];
  /** Summaries, earnings releases and transition reports that figures come from. */
  standIns: ForSubject<{ report: Report }>[];
  /** Labels of rows that are printed negative and that a formula subtracts. */
  subtractedNegatives: string[];
}

interface FilledCell extends Pick<MetricCell, "subject" | "column"> {
  reading: Value;
  printed: PrintedValue[];
}

const DAY = 86_400_000;
/** A year of 52 or 53 weeks ends within a week or so of the same date. */
const SAME_YEAR_END_DAYS = 15;

const monthsOf = (reportType: string): number => MONTHS_COVERED[splitReportType(reportType).period];
const ifSeveral = <Item>(items: Item[]): Item[] => (items.length > 1 ? items : []);

function distinctBy<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
  const byKey = new Map<unknown, Item>();
  for (const item of items) byKey.set(keyOf(item), item);
  return [...byKey.values()];
}

/** Balances stand at a date, so their periods' lengths do not matter. */
function mixedLengths(cells: FilledCell[]): string[] {
  const flows = cells.filter(({ printed }) => printed.some(({ figure }) => natureOf(figure) !== "balance"));
  return ifSeveral(distinctBy(distinct(flows.map(({ column }) => column.period)), monthsOf));
}

const calendarEnd = (period: string): number => Date.UTC(splitReportType(period).year, monthsOf(period), 0);

/** A comparative's report gives only its own last day, so the month of the period shown is worked out from that. */
function monthOfEnd(period: string, offsetDays: number): string {
  // A week earlier, so that a year which ends on 1 January counts as ending in December.
  return new Date(calendarEnd(period) + (offsetDays - 7) * DAY).toISOString().slice(0, 7);
}

function yearEnds(cells: FilledCell[]): Cautions["yearEnds"] {
  const ends: (Cautions["yearEnds"][number] & { offset: number })[] = [];
  for (const { subject, column, printed } of cells) {
    const { period } = column;
    for (const { report } of printed) {
      if (!report.periodEnd) continue;
      const offset = (Date.parse(report.periodEnd) - calendarEnd(report.reportType)) / DAY;
      if (ends.some((known) => Math.abs(known.offset - offset) <= SAME_YEAR_END_DAYS)) continue;
      const end = report.reportType === period ? report.periodEnd : monthOfEnd(period, offset);
      ends.push({ subject, period, end, offset });
    }
  }
  return ifSeveral(ends);
}

/** Periods are set evenly along a chart's axis, which hides one that is not among them. */
function skippedPeriods(cells: MetricCell[], { basis }: ReadingOptions): Cautions["skipped"] {
  const periods = distinct(cells.map(({ column }) => column.period)).sort(compareReportTypes);
  const isOneKind = distinct(periods.map(monthsOf)).length === 1;
  if (periods.length < 3 || (!isOneKind && basis === "reported")) return [];
  const isHalfYearly = !periods.some((period) => period.includes("q"));
  const stepBack = (period: string): string => {
    if (isOneKind) return yearBefore(period);
    return isHalfYearly ? quarterBefore(quarterBefore(period)) : quarterBefore(period);
  };
  const subjects = distinct(cells.map(({ subject }) => subject));
  const skipped: Cautions["skipped"] = [];
  for (let period = periods.at(-1) as string; period !== periods[0]; period = stepBack(period)) {
    if (periods.includes(period)) continue;
    const isCovered = subjects.some(({ reports }) => reportsCovering({ reports, restated: false }, period).length > 0);
    skipped.unshift({ period, isCovered });
  }
  return skipped;
}

/** "Operating cash flow - [Purchases of property]" adds the purchases when the statement prints them in brackets. */
function subtractedNegatives(value: Value): string[] {
  if (value.kind !== "operation") return "operand" in value ? subtractedNegatives(value.operand) : [];
  if (value.isDerived) return [];
  const { left, operator, right } = value;
  const [subtracted] =
    right.kind === "printed" || (right.kind === "operation" && right.isDerived) ? leavesOf(right) : [];
  const isRow = subtracted?.kind === "printed" && subtracted.figure.metric.startsWith("row:");
  const own = operator === "-" && isRow && subtracted.value < 0 ? [subtracted.figure.label] : [];
  return [...subtractedNegatives(left), ...own, ...subtractedNegatives(right)];
}

const isFromOneReport = (printed: PrintedValue[]): boolean =>
  printed.every(({ report }) => report === printed[0]?.report);

function restatementsOf(subject: Subject, cells: FilledCell[], { restated }: ReadingOptions): Partial<Cautions> {
  const { reports } = subject;
  // A comparative that a formula takes from the period's own report is meant to be the restated one.
  const byFigure = new Map<Figure, PrintedValue>();
  for (const { printed, column } of cells) {
    for (const each of printed) if (each.figure.period === column.period) byFigure.set(each.figure, each);
  }
  const shown = [...byFigure.values()];
  const reprinted = shown.flatMap((first) => {
    const later = laterPrinting(reports, first);
    return later ? { subject, first, later } : [];
  });
  return {
    [restated ? "notLastPrinting" : "restatedLater"]: reprinted,
    restatedHere: (restated ? shown : []).flatMap((later) => {
      const first = firstPrinting(reports, later);
      return first ? { subject, first, later } : [];
    }),
    restatedBetween: cells.flatMap(({ reading, column, printed }) => {
      const between = !isFromOneReport(printed) && restatementBetween(reports, reading);
      return between ? { subject, period: column.period, ...between } : [];
    }),
    unchecked: cells.flatMap(({ reading, column, printed }) => {
      const comparative = !isFromOneReport(printed) && uncheckedComparative(reports, reading);
      return comparative ? { subject, period: column.period, comparative } : [];
    }),
    restatedQuarters: (restated ? [] : shown).flatMap((quarter) => {
      const sibling = restatedSibling(reports, quarter);
      return sibling ? { subject, period: quarter.figure.period, ...sibling } : [];
    }),
    splits: [splitAmong(reports, shown)].flatMap((split) => (split ? { subject, ...split } : [])),
  };
}

export function cautionsFor(cells: MetricCell[], readingOptions: ReadingOptions): Cautions {
  const filled: FilledCell[] = [];
  for (const { subject, column, reading } of cells) {
    if (!isValue(reading)) continue;
    filled.push({ subject, column, reading, printed: leavesOf(reading).filter((leaf) => leaf.kind === "printed") });
  }
  const standIns = new Map<Report, Subject>();
  for (const { subject, printed } of filled) {
    for (const { report } of printed) {
      if (isProvisional(report) || report.edition === "transition") standIns.set(report, subject);
    }
  }
  const restatements = distinct(filled.map(({ subject }) => subject)).map((subject) =>
    restatementsOf(
      subject,
      filled.filter((cell) => cell.subject === subject),
      readingOptions,
    ),
  );
  const withNegatives = filled.filter(({ printed }) => printed.some(({ value }) => value < 0));
  return {
    mixedLengths: readingOptions.basis === "reported" ? mixedLengths(filled) : [],
    yearEnds: yearEnds(filled),
    currencies: ifSeveral(
      distinct(filled.map(({ reading }) => currencyOf(reading.unit))).filter((code) => code !== undefined),
    ),
    restatedLater: restatements.flatMap(({ restatedLater = [] }) => restatedLater),
    notLastPrinting: restatements.flatMap(({ notLastPrinting = [] }) => notLastPrinting),
    restatedHere: restatements.flatMap(({ restatedHere = [] }) => restatedHere),
    restatedBetween: restatements.flatMap(({ restatedBetween = [] }) => restatedBetween),
    unchecked: restatements.flatMap(({ unchecked = [] }) => unchecked),
    restatedQuarters: restatements.flatMap(({ restatedQuarters = [] }) => restatedQuarters),
    splits: restatements.flatMap(({ splits = [] }) => splits),
    skipped: skippedPeriods(cells, readingOptions),
    standIns: [...standIns].map(([report, subject]) => ({ subject, report })),
    subtractedNegatives: distinct(withNegatives.flatMap(({ reading }) => subtractedNegatives(reading))),
  };
}
