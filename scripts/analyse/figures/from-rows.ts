import type { StatementKind, StatementMetric } from "../../../src/reports/analysis.ts";
import type { Market } from "../../../src/reports/identifiers.ts";
import { labelLines, type Vocabulary } from "../table/labels.ts";
import { COLUMNS, type ColumnName, type Table } from "../table/table.ts";
import { type BalanceCheck, readBalance, readCash } from "./balance.ts";
import { BALANCE_VOCABULARY } from "./balance-vocabulary.ts";
import { CASH_FLOW_VOCABULARY, readClosingCash, readOperatingCashFlow } from "./cash-flow.ts";
import { readEarningsPerShare } from "./earnings-per-share.ts";
import { INCOME_VOCABULARY } from "./income-vocabulary.ts";
import { readProfit } from "./profit.ts";
import { isFound, type Reading, type Row, rowsOf } from "./rows.ts";
import { readTrading } from "./trading.ts";

export type Tables = Partial<Record<StatementKind, Table>>;
export type Readings = Record<StatementMetric, Reading>;

export interface ColumnReading {
  readings: Readings;
  balanceCheck: BalanceCheck;
}

type RowsByColumn<Role extends string> = (column: ColumnName) => Row<Role>[];

function prepare<Role extends string>(vocabulary: Vocabulary<Role>, table?: Table): RowsByColumn<Role> {
  const lines = labelLines(table?.lines ?? [], vocabulary);
  return (column) => rowsOf(lines, column, table?.exponent ?? 0);
}

const orElse = (first: Reading, second: () => Reading): Reading => {
  const reading = isFound(first) ? first : second();
  return isFound(reading) ? reading : first;
};

/** Every metric of both columns, from the statements' rows. */
export function readFromRows(tables: Tables, market: Market): Record<ColumnName, ColumnReading> {
  const income = prepare(INCOME_VOCABULARY, tables.income_statement);
  const comprehensive = prepare(INCOME_VOCABULARY, tables.comprehensive_income);
  const sheet = prepare(BALANCE_VOCABULARY, tables.balance_sheet);
  const flows = prepare(CASH_FLOW_VOCABULARY, tables.cash_flow);
  const currency = tables.income_statement?.currency ?? "";

  const readColumn = (column: ColumnName): ColumnReading => {
    const [incomeRows, sheetRows, flowRows] = [income(column), sheet(column), flows(column)];
    const balance = readBalance(sheetRows);
    // US issuers leave a minority's share of profit unprinted when it is immaterial.
    const profit = readProfit(incomeRows, balance.hasMinorities && market !== "US");
    const attributable = profit.net_profit_attributable;
    const closingCash = readClosingCash(flowRows);
    const readings: Readings = {
      ...readTrading(incomeRows),
      ...profit,
      basic_eps: orElse(readEarningsPerShare(incomeRows, attributable, currency), () =>
        readEarningsPerShare(comprehensive(column), attributable, currency),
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
