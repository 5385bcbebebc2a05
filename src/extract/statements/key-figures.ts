import type { Figure } from "../../core/figure.ts";
import { type LineMetric, STATEMENT_LINES } from "../../core/metrics/index.ts";
import type { Table } from "../../core/table.ts";
import { anywhere, squash, whole } from "../text.ts";
import { datedColumns, type OwnPeriod } from "./columns.ts";
import { keyOf, wordingOf } from "./labels.ts";
import { isCurrency, isPerShareUnit } from "./rows.ts";

/** The lines of 主要会计数据, of the quarterly table after it, and of an earnings flash (业绩快报). */
const WORDINGS: [LineMetric, RegExp][] = [
  ["revenue", whole("营业收入")],
  ["operating_profit", whole("营业利润")],
  ["profit_before_tax", whole("利润总额|税前利润")],
  ["net_profit", whole("净利润")],
  ["net_profit_recurring", wordingOf("net_profit_recurring")],
  ["net_profit_attributable", whole("归属于?(?:上市公司|母公司|本公司|本行|公司)(?:股东|所有者)的?净(?:利润|亏损)+")],
  ["operating_cash_flow", wordingOf("operating_cash_flow")],
  ["basic_eps", whole("基本(?:[及和]?稀释)?每股收益")],
  ["diluted_eps", whole("(?:基本[及和]?)?稀释每股收益")],
  ["total_assets", wordingOf("total_assets")],
  ["total_liabilities", wordingOf("total_liabilities")],
  [
    "equity_attributable",
    whole("归属于?(?:上市公司|母公司|本公司|本行|公司)(?:股东|所有者)的?(?:净资产|(?:所有者|股东)?权益)(?:合计)?"),
  ],
];

/** The key figures open a report. Tables with the same rows further on are a subsidiary's or a segment's. */
const MAX_PAGE = 30;
/** One of these rows shows that a table is about the listed company as a whole. */
const OF_THE_GROUP: (LineMetric | undefined)[] = [
  "net_profit_attributable",
  "net_profit_recurring",
  "equity_attributable",
];
/** The same rows under other accounting standards, or before a restatement. */
const OTHER_BASIS = anywhere("国际(?:会计|财务报告)准则|境外会计准则|子公司|参股公司");
/** The table of per-share figures, and a quarterly report's balances, follow the first table this closely. */
const MAX_PAGES_AFTER = 1;

/** What a mainland report's tables of key figures give. The first table to print a line for a period is the one cited. */
export function readKeyFigures(tables: Table[], own: OwnPeriod): Figure[] {
  const figures: Figure[] = [];
  let lastPageOfGroup = -Infinity;
  for (const table of tables) {
    if (table.page > MAX_PAGE || table.statements) break;
    if (table.entity || OTHER_BASIS.test(squash(table.title))) continue;
    const metrics = table.rows.map(({ label }) => {
      const key = keyOf(label);
      return WORDINGS.find(([, wording]) => wording.test(key))?.[0];
    });
    const isOfGroup = metrics.some((metric) => OF_THE_GROUP.includes(metric));
    if (isOfGroup) lastPageOfGroup = table.lastPage;
    else if (table.page - lastPageOfGroup > MAX_PAGES_AFTER) continue;
    for (const isBalance of [false, true]) {
      // A table that heads balances and flows alike with "2024年" means the year's end for the former.
      const isYearly = table.columns.every(({ months }) => (months ?? 12) === 12) && own.reportType.endsWith("a4");
      const columns = table.columns.map((column) =>
        (column.months === undefined) === isBalance || (isBalance && isYearly) ? column : { head: "" },
      );
      for (const { index, ...period } of datedColumns({ ...table, columns }, own, ({ months }) =>
        isBalance ? undefined : months,
      )) {
        for (const [at, row] of table.rows.entries()) {
          const metric = metrics[at];
          const cell = row.cells[index ?? -1];
          const kind = metric && STATEMENT_LINES[metric].kind;
          if (!metric || !cell || (kind === "balance") !== isBalance || (kind === "flow" && !isOfGroup)) continue;
          const unit = table.columns[index ?? -1]?.unit ?? row.unit;
          const isPerShare = kind === "per_share";
          if (!unit || !(isPerShare ? isPerShareUnit(unit) : isCurrency(unit))) continue;
          const currency = unit.slice(0, 3);
          figures.push({
            metric,
            ...period,
            ...cell,
            label: row.label,
            currency,
            isKeyFigure: true,
            ...(isPerShare && { isPerShare }),
          });
        }
      }
    }
  }
  return figures;
}
