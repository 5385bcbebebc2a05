import type { StatementMetric } from "../../core/analysis.ts";
import type { Market } from "../../core/identifiers.ts";
import type { StatementKind } from "../../core/table.ts";
import { labelLines } from "../tables/labels.ts";
import { COLUMNS, type ColumnName, type Table } from "../tables/table.ts";
import { type BalanceCheck, readBalance, readCash } from "./balance.ts";
import { BALANCE_VOCABULARY } from "./balance-vocabulary.ts";
import { CASH_FLOW_VOCABULARY, readClosingCash, readOperatingCashFlow } from "./cash-flow.ts";
import { readEarningsPerShare } from "./earnings-per-share.ts";
import { INCOME_VOCABULARY } from "./income-vocabulary.ts";
import { signLosses } from "./losses.ts";
import { readProfit } from "./profit.ts";
import { isFound, type Reading, rowsOf } from "./rows.ts";
import { readTrading } from "./trading.ts";

export type Tables = Partial<Record<StatementKind, Table>>;
export type Readings = Record<StatementMetric, Reading>;

export interface ColumnReading {
  readings: Readings;
  balanceCheck: BalanceCheck;
}

const orElse = (first: Reading, second: () => Reading): Reading => {
  const reading = isFound(first) ? first : second();
  return isFound(reading) ? reading : first;
};

/** Every metric of both columns, from the statements' rows. */
export function readFromRows(tables: Tables, market: Market): Record<ColumnName, ColumnReading> {
  const income = labelLines(tables.income_statement?.lines ?? [], INCOME_VOCABULARY).map(signLosses);
  const comprehensive = labelLines(tables.comprehensive_income?.lines ?? [], INCOME_VOCABULARY);
  const sheet = labelLines(tables.balance_sheet?.lines ?? [], BALANCE_VOCABULARY);
  const flows = labelLines(tables.cash_flow?.lines ?? [], CASH_FLOW_VOCABULARY);
  const currency = tables.income_statement?.currency ?? "";

  const readColumn = (column: ColumnName): ColumnReading => {
    const incomeRows = rowsOf(income, column, tables.income_statement?.exponent);
    const sheetRows = rowsOf(sheet, column, tables.balance_sheet?.exponent);
    const flowRows = rowsOf(flows, column, tables.cash_flow?.exponent);
    const balance = readBalance(sheetRows);
    // US issuers leave a minority's share of profit unprinted when it is immaterial.
    const profit = readProfit(incomeRows, balance.hasMinorities && market !== "US");
    const attributable = profit.net_profit_attributable;
    const closingCash = readClosingCash(flowRows);
    const readings: Readings = {
      ...readTrading(incomeRows),
      ...profit,
      basic_eps: orElse(readEarningsPerShare(incomeRows, attributable, currency, market), () =>
        readEarningsPerShare(rowsOf(comprehensive, column), attributable, currency, market),
      ),
      ...balance.readings,
      cash_and_equivalents: market === "CN-A" ? closingCash : readCash(sheetRows, closingCash),
      operating_cash_flow: readOperatingCashFlow(flowRows),
    };
    return { readings, balanceCheck: balance.check };
  };
  const [own, comparative] = COLUMNS.map(readColumn) as [ColumnReading, ColumnReading];
  return { own, comparative };
}
