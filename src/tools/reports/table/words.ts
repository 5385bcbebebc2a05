import type { Language } from "../../../charts/model.ts";
import { splitReportType } from "../../../core/identifiers.ts";
import { MONTHS_COVERED } from "../../../core/periods.ts";
import type { ResultColumn } from "../../../figures/tables/model.ts";

const en = {
  total: "Total",
  untitled: (page: number): string => `Table on page ${page}`,
  title: (company: string, table: string): string => `${company}: ${table}`,
  quarter: (year: number, quarter: number): string => `Q${quarter} ${year}`,
  yearToDate: (year: number, months: number): string => `${{ 6: "H1 ", 9: "9M " }[months] ?? "FY"}${year}`,
  monthsTo: (months: number, date: string): string => `${months} months to ${date}`,
  list: (names: string[]): string => names.join(", "),
  asFirstReported: "Each period as first reported",
  asLastReported: "Each period as last reported",
  notPrinted: "That period's report does not print this row.",
  dash: "Printed as a dash or a blank.",

  restated: (count: number, periods: string, showsLast: boolean): string =>
    `Later reports changed ${count} ${count === 1 ? "figure" : "figures"} of ${periods}. Each is shown as ${showsLast ? "last" : "first"} reported.`,
  regrouped: "The reports do not all print the same rows. Rows that may differ are kept apart, so some have gaps.",
  lacking: (reports: string): string => `This table was not found in: ${reports}.`,
  unconfirmed: (report: string, title: string): string =>
    `The table of ${report} prints no period that the next one does, and was matched by its wording. Its title is "${title}".`,
  entity: (entity: string): string => `These are not the group's figures, but those of: ${entity}.`,
  noUnit: "Numbers with no unit are as printed: their scale is not certain.",
  currencies: (currencies: string): string =>
    `The amounts are in several currencies (${currencies}) and are not converted.`,
  redivided: (periods: string): string =>
    `The reports use different heads for ${periods}. Those columns may overlap, and must not be added together.`,
  lengths: "The periods differ in length.",
  breakdowns: (sections: string): string =>
    `Each of these sections adds up to the same total, so they must not be added together: ${sections}.`,
};

export type TableWords = typeof en;

const zh: TableWords = {
  total: "合计",
  untitled: (page) => `第 ${page} 页的表格`,
  title: (company, table) => `${company}：${table}`,
  quarter: (year, quarter) => `${year}年${"一二三四"[quarter - 1]}季度`,
  yearToDate: (year, months) => `${year}年${{ 6: "上半年", 9: "前三季度" }[months] ?? ""}`,
  monthsTo: (months, date) => `截至 ${date} 的 ${months} 个月`,
  list: (names) => names.join("、"),
  asFirstReported: "各期为首次披露数",
  asLastReported: "各期为最新披露数",
  notPrinted: "该期报告未列示此行。",
  dash: "原表为横线或空白。",

  restated: (count, periods, showsLast) =>
    `其后的报告调整了${periods}的 ${count} 个数字，此处均为${showsLast ? "最新" : "首次"}披露数。`,
  regrouped: "各期报告列示的行不尽相同。可能不同的行分开列示，因此部分行有空缺。",
  lacking: (reports) => `以下报告中未找到此表：${reports}。`,
  unconfirmed: (report, title) => `${report} 的表格与下一期没有相同的期间，仅凭措辞匹配。其标题为“${title}”。`,
  entity: (entity) => `这些数字不是集团合并数，而属于：${entity}。`,
  noUnit: "未标单位的数字按原表列示，其数量级无法确定。",
  currencies: (currencies) => `金额涉及多种货币（${currencies}），未作换算。`,
  redivided: (periods) => `各期报告对${periods}使用的栏目不同，这些栏目可能重叠，不可相加。`,
  lengths: "各期间的长度不同。",
  breakdowns: (sections) => `以下各分类的合计相同，不可相加：${sections}。`,
};

/** What a table's data set says, in its language. */
export const TABLE_WORDS: Record<Language, TableWords> = { en, zh };

const MONTH_MS = 30.4375 * 86_400_000;

/** "FY2024" or "Q3 2024", counted back from the report's own fiscal period. A balance or an odd period goes by its date. */
export function periodName({ periodEnd = "", months, source }: ResultColumn, words: TableWords): string {
  if (!months) return periodEnd;
  if (!source.reportType || !source.periodEnd) return words.monthsTo(months, periodEnd);
  const report = splitReportType(source.reportType);
  const monthsBack = Math.round((Date.parse(source.periodEnd) - Date.parse(periodEnd)) / MONTH_MS);
  const monthsFromYearStart = MONTHS_COVERED[report.period] - monthsBack;
  const yearsAhead = Math.ceil(monthsFromYearStart / 12) - 1;
  const [year, endMonth] = [report.year + yearsAhead, monthsFromYearStart - 12 * yearsAhead];
  if (endMonth % 3 === 0 && months === 3) return words.quarter(year, endMonth / 3);
  return endMonth % 3 === 0 && months === endMonth ? words.yearToDate(year, months) : words.monthsTo(months, periodEnd);
}
