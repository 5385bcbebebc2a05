import type { Figure } from "../../core/figure.ts";
import { STATEMENT_LINES } from "../../core/metrics/index.ts";
import type { Table } from "../../core/table.ts";
import { anywhere, squash, whole } from "../text.ts";
import { type ColumnPeriod, type DatedColumn, datedColumns, type OwnPeriod } from "./columns.ts";
import { roleAssigner, wordingOf } from "./labels.ts";
import { isCurrency, isPerShareUnit, type Row } from "./rows.ts";
import { type PageLines, rowReader } from "./table-rows.ts";

const OWNERS = "归属于?(?:上市公司|母公司|本公司|本行|公司)(?:股东|所有者)的?";

/** The lines of 主要会计数据, of the quarterly table after it, and of an earnings flash (业绩快报). */
const VOCABULARY = {
  revenue: whole("营业收入"),
  operating_profit: whole("营业利润"),
  profit_before_tax: whole("利润总额|税前利润"),
  net_profit: whole("净利润"),
  net_profit_recurring: wordingOf("net_profit_recurring"),
  net_profit_attributable: whole(`${OWNERS}净(?:利润|亏损)+`),
  operating_cash_flow: wordingOf("operating_cash_flow"),
  basic_eps: whole("基本(?:[及和]?稀释)?每股收益"),
  diluted_eps: whole("(?:基本[及和]?)?稀释每股收益"),
  total_assets: wordingOf("total_assets"),
  total_liabilities: wordingOf("total_liabilities"),
  equity_attributable: whole(`${OWNERS}(?:净资产|(?:所有者|股东)?权益)(?:合计)?`),
};
type KeyRow = Row<keyof typeof VOCABULARY>;

/** The key figures open a report. Tables with the same rows further on are a subsidiary's or a segment's. */
const MAX_PAGE = 30;
/** One of these rows shows that a table is about the listed company as a whole. */
const OF_THE_GROUP: KeyRow["role"][] = ["net_profit_attributable", "net_profit_recurring", "equity_attributable"];
/** The same rows under other accounting standards, or for another company. */
const OTHER_BASIS = anywhere("国际(?:会计|财务报告)准则|境外会计准则|子公司|参股公司");
/** The table of per-share figures, and a quarterly report's balances, follow the first table this closely. */
const MAX_PAGES_AFTER = 1;

/** The columns that date flows, or those that date balances. One table may have both. */
function columnsFor(isBalance: boolean, table: Table, own: OwnPeriod): DatedColumn[] {
  // A table that heads balances and flows alike with "2024年" means the year's end for the former.
  const isYearly = own.reportType.endsWith("a4") && table.columns.every(({ months }) => (months ?? 12) === 12);
  const columns = table.columns.map((column) =>
    (column.months === undefined) === isBalance || (isBalance && isYearly) ? column : { head: "" },
  );
  return datedColumns({ ...table, columns }, own, ({ months }) => (isBalance ? undefined : months));
}

/** Shenzhen's tables end each label with its unit, which may wrap onto a line of its own: "（元）". */
function withWrappedUnit(row: KeyRow, linesOf: PageLines): KeyRow {
  const isYuan = row.cell && /^[（(]元[）)]$/.test(linesOf(row.page)[row.cell.row + 1] ?? "");
  return !row.unit && isYuan ? { ...row, unit: "CNY" } : row;
}

function toFigure({ role, cell, unit, label }: KeyRow, period: ColumnPeriod): Figure[] {
  const isPerShare = role !== undefined && STATEMENT_LINES[role].kind === "per_share";
  if (!role || !cell || !unit || !(isPerShare ? isPerShareUnit(unit) : isCurrency(unit))) return [];
  const currency = unit.slice(0, 3);
  return [{ metric: role, ...period, ...cell, label, currency, isKeyFigure: true, ...(isPerShare && { isPerShare }) }];
}

/** What a mainland report's tables of key figures give, the best first where a line is printed twice. */
export function readKeyFigures(tables: Table[], own: OwnPeriod, linesOf: PageLines): Figure[] {
  const withRoles = roleAssigner(VOCABULARY);
  const figures: Figure[] = [];
  let lastPageOfGroup = -Infinity;
  for (const table of tables) {
    if (table.page > MAX_PAGE || table.statements) break;
    if (table.entity || OTHER_BASIS.test(squash(table.title))) continue;
    const rowsOf = rowReader(table, linesOf);
    const isOfGroup = withRoles(rowsOf(0, 0)).some(({ role, isHeading }) => !isHeading && OF_THE_GROUP.includes(role));
    if (isOfGroup) lastPageOfGroup = table.lastPage;
    else if (table.page - lastPageOfGroup > MAX_PAGES_AFTER) continue;
    for (const isBalance of [false, true]) {
      const kinds = isBalance ? ["balance"] : isOfGroup ? ["flow", "per_share"] : ["per_share"];
      for (const { index, ...period } of columnsFor(isBalance, table, own)) {
        const rows = index === undefined ? [] : withRoles(rowsOf(index, 0)).map((row) => withWrappedUnit(row, linesOf));
        const wanted = rows.filter(({ role }) => role && kinds.includes(STATEMENT_LINES[role].kind));
        figures.push(...wanted.flatMap((row) => toFigure(row, period)));
      }
    }
  }
  // 扣除非经常性损益后的净利润 may include the minorities' share, so a row that says whose it is comes first.
  const saysWhose = ({ label }: Figure): number => Number(label.includes("归属"));
  return figures.sort((a, b) => saysWhose(b) - saysWhose(a));
}
