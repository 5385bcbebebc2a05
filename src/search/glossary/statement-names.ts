import type { StatementKind } from "../../core/table.ts";
import { termsOf } from "../text/terms.ts";

/** Each statement's titles, without the words that only say it is consolidated, condensed or interim. */
export const STATEMENT_NAMES: Record<StatementKind, string> = {
  balance_sheet:
    "balance sheet | statement of financial position | statement of financial condition | 资产负债表 | 財務狀況表 | 財務狀況報表",
  income_statement:
    "income statement | statement of income | statement of operations | statement of earnings | earnings statement | " +
    "statement of profit or loss | profit and loss statement | profit and loss account | P&L statement | " +
    "statement of profit or loss and other comprehensive income | statement of operations and comprehensive income | " +
    "statement of operations and comprehensive loss | statement of income and comprehensive income | " +
    "statement of profit and loss | statement of loss | statement of earnings and comprehensive income | " +
    "利润表 | 損益表 | 損益賬 | 收益表 | 損益及其他全面收益表 | 損益及其他全面收入表 | 損益及其他綜合收益表",
  comprehensive_income:
    "statement of comprehensive income | statement of comprehensive loss | comprehensive income statement | " +
    "statement of other comprehensive income | 全面收益表 | 全面收入表 | 综合收益表",
  cash_flow: "cash flow statement | statement of cash flows | cashflow statement | 现金流量表 | 現金流動表 | 现金流表",
  changes_in_equity:
    "statement of changes in equity | statement of equity | statement of stockholders' equity | " +
    "statement of shareholders' equity | statement of changes in stockholders' equity | " +
    "statement of changes in shareholders' equity | statement of shareowners' equity | 所有者权益变动表 | 股东权益变动表 | 權益變動表",
};

const QUALIFIERS = new Set(["consolidated", "condensed", "interim", "unaudited", "group", "the"].flatMap(termsOf));
/** 未经审核, 简明, 中期, 合并及公司, 综合, as terms: one character each, with spaces between. */
const CHINESE_QUALIFIERS = /^(?:未 经 审 [核计] |简 明 |中 期 |合 并 (?:及 (?:母? ?公 司|银 行) )?|综 合 )+/;

const KINDS = new Map(
  Object.entries(STATEMENT_NAMES).flatMap(([kind, names]) =>
    names.split("|").map((name) => [termsOf(name).join(" "), kind as StatementKind] as const),
  ),
);

/** The statements that a keyword names. 綜合收益表 is both "consolidated income" and "comprehensive income". */
export function statementsNamed(terms: string[]): StatementKind[] {
  const name = terms.filter((term) => !QUALIFIERS.has(term)).join(" ");
  const bare = name.replace(CHINESE_QUALIFIERS, "");
  const afterConsolidated = name.replace(/^合 并 /, "");
  const readings = afterConsolidated !== name && KINDS.has(afterConsolidated) ? [afterConsolidated] : [bare, name];
  // "Consolidated cash flows" and "consolidated financial position" leave out the word "statement".
  if (terms.some((term) => QUALIFIERS.has(term)) && /^(cash flow|financi posit)$/.test(name))
    readings.push(`statement of ${name}`);
  return [...new Set(readings.flatMap((reading) => KINDS.get(reading) ?? []))];
}
