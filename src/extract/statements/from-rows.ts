import type { Market } from "../../core/identifiers.ts";
import type { LineMetric } from "../../core/metrics/index.ts";
import type { StatementKind } from "../../core/table.ts";
import { nameTotals } from "./arithmetic.ts";
import { readBalanceLines, readCash } from "./balance/lines.ts";
import { readBalance } from "./balance/totals.ts";
import { BALANCE_VOCABULARY } from "./balance/vocabulary.ts";
import { readActivities, readClosingCash } from "./cash-flow/activities.ts";
import { readCashFlowLines } from "./cash-flow/lines.ts";
import { CASH_FLOW_VOCABULARY } from "./cash-flow/vocabulary.ts";
import { readEarningsPerShare } from "./income/earnings-per-share.ts";
import { readProfit } from "./income/profit.ts";
import { readTax } from "./income/tax.ts";
import { readTrading } from "./income/trading.ts";
import { INCOME_VOCABULARY, joinRelatedParties, signLoss } from "./income/vocabulary.ts";
import { roleAssigner } from "./labels.ts";
import { isFound, type Reading, type Row } from "./rows.ts";
import type { Statement } from "./statement.ts";

/** `supplement` is the note that leads from profit to operating cash flow, where the statement itself does not. */
export type StatementSet = Partial<Record<StatementKind | "supplement", Statement>>;
export type Readings = Partial<Record<LineMetric, Reading>>;

/** An earnings release sets "Effective tax rate" and "Gross margin" among the amounts. They are no lines, and no steps. */
const withoutPercentage = (row: Row): Row =>
  row.unit === "%" ? { ...row, isHeading: true, key: "", label: "", value: 0, cell: undefined } : row;

/** Gives a function that reads one period's standard lines. A statement with no column for it adds none. */
export function readLines(statements: StatementSet, market: Market): (periodKey: string) => Readings {
  const asIncome = roleAssigner(INCOME_VOCABULARY);
  const asBalance = roleAssigner(BALANCE_VOCABULARY);
  const asCashFlow = roleAssigner(CASH_FLOW_VOCABULARY);
  return (periodKey) => {
    const rowsOf = (kind: keyof StatementSet, key = periodKey): Row[] => statements[kind]?.columns.get(key)?.rows ?? [];
    const income = nameTotals(
      asIncome(rowsOf("income_statement").map(withoutPercentage)).map(joinRelatedParties).map(signLoss),
    );
    const sheet = nameTotals(asBalance(rowsOf("balance_sheet")));
    const flows = nameTotals(asCashFlow(rowsOf("cash_flow")));
    const balance = readBalance(sheet);
    const closingCash = flows.length > 0 ? readClosingCash(flows) : undefined;
    const readings: Readings = {};
    if (income.length > 0) {
      // US issuers leave a minority's share of profit unprinted when it is immaterial.
      const profit = readProfit(income, balance.hasMinorities && market !== "US");
      Object.assign(readings, readTrading(income), readTax(income), profit);
      for (const metric of ["basic_eps", "diluted_eps"] as const) {
        const [own, elsewhere] = [income, asIncome(rowsOf("comprehensive_income"))].map((rows) =>
          readEarningsPerShare(metric, rows, profit.net_profit_attributable, market),
        );
        readings[metric] = isFound(own) || !isFound(elsewhere) ? own : elsewhere;
      }
    }
    if (sheet.length > 0) Object.assign(readings, balance.readings, readBalanceLines(sheet, balance, market));
    if (flows.length > 0) {
      const activities = readActivities(flows);
      Object.assign(readings, activities, readCashFlowLines(flows, asCashFlow(rowsOf("supplement"))));
    }
    if (market === "CN-A") readings.cash_and_equivalents = closingCash;
    else if (sheet.length > 0) readings.cash_and_equivalents = readCash(sheet, closingCash);
    return readings;
  };
}
