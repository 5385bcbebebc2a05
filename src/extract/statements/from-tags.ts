import { differenceInCalendarDays } from "date-fns/differenceInCalendarDays";
import { LINE_METRICS, type LineMetric, STATEMENT_LINES } from "../../core/metrics/index.ts";
import { CELL_SEPARATOR, type Fact, type Page } from "../../core/page.ts";
import type { Table } from "../../core/table.ts";
import type { Section } from "../outline/sections.ts";
import type { Statements } from "../outline/statements.ts";
import { type ColumnPeriod, type OwnPeriod, periodEndingOn, periodKey } from "./columns.ts";
import type { Found } from "./rows.ts";

/** Concepts that are the metric only in a group without minorities. */
const UNLESS_MINORITIES: Partial<Record<LineMetric, string>> = {
  net_profit: "NetIncomeLoss",
  net_profit_attributable: "ProfitLoss",
  total_equity: "StockholdersEquity",
};
/** Concepts that issuers put on one part of a line as readily as on its total. */
const ALSO_FOR_PARTS =
  /^(?:RevenueFromContract|SalesRevenue|CostOfGoods|Cash$|Payments|Purchase|Interest|Selling(?!General)|Receivables|Accounts|Inventor|PropertyPlant|IncomeLossFromContinuing|(?:Allocated)?ShareBased)/;
const MINORITY_SHARE = /^(?:MinorityInterest$|(?:NetIncome|Profit)LossAttributableTo\w*Noncontrolling)/;

const DAYS_PER_MONTH = 30.44;
const SLACK_DAYS = 4;
/** The lengths that retailers' calendars give to 3, 6, 9 and 12 months. */
const WEEKS: Record<number, number[]> = {
  3: [12, 13, 14, 16, 17],
  6: [24, 25, 26, 27, 28, 29],
  9: [36, 37, 39, 40, 41],
  12: [52, 53],
};

interface PrintedFact extends Fact {
  concept: string;
  value: number;
  end: string;
  line: number;
  page: number;
  statement: string;
}

export interface Tagged extends Found {
  mayBePart: boolean;
  /** A total of revenue and other income, which yields to a printed line of revenue alone. */
  hasOtherIncome: boolean;
}

export interface TaggedColumn extends ColumnPeriod {
  lines: Partial<Record<LineMetric, Tagged>>;
}

const currencyOf = ({ unit }: Fact): string => unit?.slice(0, 3) ?? "";

function factsIn(pages: Page[], { body }: Section, statement: string): PrintedFact[] {
  const printed = new Set(body.map(({ page, row }) => `${page}:${row}`));
  return [...new Set(body.map(({ page }) => page))].flatMap((page) =>
    (pages[page - 1]?.facts ?? []).flatMap((fact) => {
      const { name, value, end, unit, dimensions, line = -1 } = fact;
      const concept = /^(?:us-gaap|ifrs-full):(.*)/.exec(name)?.[1];
      const isMoney = /^[A-Z]{3}(?:\/|$)/.test(unit ?? "");
      const isUsable = printed.has(`${page}:${line}`) && isMoney && !dimensions?.length;
      return isUsable && concept && end && typeof value === "number"
        ? { ...fact, concept, value, end, line, page, statement }
        : [];
    }),
  );
}

/** The facts about the whole entity that the three statements print, in the currency of the accounts. */
export function statementFacts(pages: Page[], sections: Statements): PrintedFact[] {
  const facts = (["balance_sheet", "income_statement", "cash_flow"] as const).flatMap((kind) =>
    sections[kind] ? factsIn(pages, sections[kind], kind) : [],
  );
  // A convenience translation covers fewer periods than the currency of the accounts.
  const uses = (currency: string): number => facts.filter((fact) => currencyOf(fact) === currency).length;
  const [currency] = [...new Set(facts.map(currencyOf))].sort((a, b) => uses(b) - uses(a));
  return facts.filter((fact) => currencyOf(fact) === currency);
}

function periodOf({ start, end }: PrintedFact, own: OwnPeriod): ColumnPeriod | undefined {
  if (!start) return periodEndingOn(end, undefined, own);
  const days = differenceInCalendarDays(end, start) + 1;
  const months = [3, 6, 9, 12].find(
    (length) =>
      Math.abs(days - length * DAYS_PER_MONTH) <= SLACK_DAYS ||
      WEEKS[length]?.some((weeks) => Math.abs(days - 7 * weeks) <= 1),
  );
  return months === undefined ? undefined : periodEndingOn(end, months, own);
}

/** A fact with the label of its row, and the place of the cell that prints it under its date. */
function cite(fact: PrintedFact, pages: Page[], tables: Table[]): Omit<Found, "value" | "currency"> {
  const { page, line, end } = fact;
  for (const { rows, columns } of tables) {
    const row = rows.find((candidate) => candidate.page === page && candidate.row === line);
    if (!row) continue;
    const matches = row.cells.flatMap((cell, at) => (cell && Math.abs(cell.value) === Math.abs(fact.value) ? at : []));
    const cell = row.cells[matches.find((at) => columns[at]?.periodEnd === end) ?? matches[0] ?? -1];
    return { page, row: line, ...cell, label: row.label };
  }
  return { page, row: line, label: pages[page - 1]?.text.split("\n")[line]?.split(CELL_SEPARATOR)[0] ?? "" };
}

function readLine(metric: LineMetric, all: PrintedFact[], pages: Page[], tables: Table[]): Tagged | undefined {
  const { statement, concepts = [], sign } = STATEMENT_LINES[metric];
  const facts = all.filter((fact) => fact.statement === statement && !fact.start === (statement === "balance_sheet"));
  const hasMinorities = facts.some(({ concept, value }) => value !== 0 && MINORITY_SHARE.test(concept));
  for (const concept of concepts) {
    const fact = facts.find((candidate) => candidate.concept === concept);
    if (!fact || (hasMinorities && concept === UNLESS_MINORITIES[metric])) continue;
    const cited = cite(fact, pages, tables);
    return {
      ...cited,
      // Only tax can be a credit. Any other cost that is tagged negative is the issuer's slip.
      value: sign === "cost" && metric !== "income_tax" ? Math.abs(fact.value) : fact.value,
      currency: currencyOf(fact),
      mayBePart: concept === UNLESS_MINORITIES[metric] || ALSO_FOR_PARTS.test(concept),
      hasOtherIncome: metric === "revenue" && /and other income/i.test(cited.label),
    };
  }
  return undefined;
}

/** The standard lines that a filing's inline XBRL gives, for each period. `tables` are those of its statements. */
export function readTags(facts: PrintedFact[], own: OwnPeriod, pages: Page[], tables: Table[]): TaggedColumn[] {
  const byPeriod = new Map<string, { period: ColumnPeriod; facts: PrintedFact[] }>();
  for (const fact of facts) {
    const period = periodOf(fact, own);
    if (!period) continue;
    const column = byPeriod.get(periodKey(period)) ?? { period, facts: [] };
    column.facts.push(fact);
    byPeriod.set(periodKey(period), column);
  }
  return [...byPeriod.values()].map(({ period, facts: inPeriod }) => ({
    ...period,
    lines: Object.fromEntries(LINE_METRICS.map((metric) => [metric, readLine(metric, inPeriod, pages, tables)])),
  }));
}
