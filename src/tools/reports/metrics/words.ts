import type { Language } from "../../../charts/model.ts";
import { type Period, splitReportType } from "../../../core/identifiers.ts";
import type { Notation } from "../../../figures/formula/expression.ts";
import { type Metric, namesOf, parseMetric } from "../../../figures/metrics.ts";
import type { Gap, GapCause } from "../../../figures/reading.ts";
import type { Basis } from "../../../figures/reports.ts";

/** What a chart or a data page of figures says, in one language. */
export interface Words {
  language: Language;
  metric(metric: Metric): string;
  /** "FY2024" or "H1 2024" for the year to date, "Q2 2024" for a quarter, "TTM Q2 2024" for twelve months. */
  period(reportType: string, basis?: Basis): string;
  notation: Notation;
  title(companies: string[], metrics: string[]): string;
  ranking(metric: string, shown: number, matched: number, isAscending: boolean): string;
  /** What a screen asked for, and how many companies it could not judge. */
  screened(criteria: string[], undecided: number): string;
  subtitle(span: string, basis: Basis, hasInterim: boolean): string;
  unit(name: string): string;
  comparative(period: string): string;
  keyFigures: string;
  reportedIn(currency: string): string;
  gap(gap: Gap): string;
}

/** Past this, a title counts its companies or metrics and leaves their names to the legend. */
const MAX_NAMED = 3;

const OPERATORS = { "+": "+", "-": "−", "*": "×", "/": "/", "^": "^" };

const ENGLISH_YEAR_TO_DATE: Record<Period, string> = { q1: "Q1 ", h2: "H1 ", q3: "9M ", a4: "FY" };
const ENGLISH_QUARTERS: Record<Period, string> = { q1: "Q1", h2: "Q2", q3: "Q3", a4: "Q4" };
const ENGLISH_BASES: Record<Basis, string> = {
  reported: "interim figures are year to date",
  quarter: "single fiscal quarters",
  ttm: "trailing twelve months",
};

const englishList = new Intl.ListFormat("en-GB");
const inSentence = (name: string): string => name.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());

/** 2024a4 or 2025q1, and cost_of_revenue, where a reason names them. */
const REPORT_TYPE = /\b\d{4}(?:a4|h2|q1|q3)\b/g;
const METRIC_NAME = /\b[a-z]+(?:_[a-z]+)+\b/g;

const english: Words = {
  language: "en",
  metric: (metric) => namesOf(metric).english,
  period(reportType, basis = "reported") {
    const { year, period } = splitReportType(reportType);
    if (basis === "reported") return `${ENGLISH_YEAR_TO_DATE[period]}${year}`;
    return `${basis === "ttm" ? "TTM " : ""}${ENGLISH_QUARTERS[period]} ${year}`;
  },
  notation: {
    term: (term) => (term.type === "row" ? term.label : english.metric(term.metric)),
    operator: (operator) => OPERATORS[operator],
    call: (name, argument, years = 1) =>
      ({
        prev: `(${argument}, ${years === 1 ? "a year" : `${years} years`} before)`,
        avg: `average(${argument})`,
        growth: `% change on the year before (${argument})`,
        qoq: `% change on the quarter before (${argument})`,
        abs: `|${argument}|`,
        mentions: `Pages that mention “${argument}”`,
      })[name],
  },
  title(companies, metrics) {
    const who = companies.length > MAX_NAMED ? `${companies.length} companies` : englishList.format(companies);
    return `${who}: ${metrics.length > MAX_NAMED ? "key figures" : englishList.format(metrics.map(inSentence))}`;
  },
  ranking(metric, shown, matched, isAscending) {
    if (shown === matched) return `Companies by ${inSentence(metric)}`;
    return `${isAscending ? "Lowest" : "Top"} ${shown} of ${matched} companies by ${inSentence(metric)}`;
  },
  subtitle: (span, basis, hasInterim) =>
    `${span}, consolidated${hasInterim || basis !== "reported" ? `; ${ENGLISH_BASES[basis]}` : ""}`,
  screened: (criteria, undecided) =>
    `Of the loaded companies: ${criteria.join("; ")}.${undecided > 0 ? ` Left out for a missing figure: ${undecided}.` : ""}`,
  unit: (name) => name,
  comparative: (period) => `From the comparative column for ${period}.`,
  keyFigures: "From the table of key figures.",
  reportedIn: (currency) => `Reported in ${currency}.`,
  gap: ({ reason }) =>
    reason
      .replace(REPORT_TYPE, (reportType) => english.period(reportType))
      .replace(METRIC_NAME, (name) => {
        const metric = parseMetric(name);
        return metric ? inSentence(english.metric(metric)) : name;
      }),
};

const CHINESE_YEAR_TO_DATE: Record<Period, string> = { q1: "一季度", h2: "上半年", q3: "前三季度", a4: "" };
const CHINESE_QUARTERS: Record<Period, string> = { q1: "一季度", h2: "二季度", q3: "三季度", a4: "四季度" };
const CHINESE_BASES: Record<Basis, string> = {
  reported: "中期数据为年初至报告期末",
  quarter: "单季度数据",
  ttm: "最近十二个月（TTM）",
};
const CHINESE_GAPS: Record<GapCause, string> = {
  not_loaded: "所需的报告尚未载入。",
  half_yearly: "未载入该公司的季度报告，无法得出单季度数据。",
  stale: "报告由旧版本解析，尚未读取此项目。",
  no_such_row: "报表中没有此项目。",
  ambiguous: "报表中有多个同名项目。",
  bad_divisor: "除数或基数为零或负数，结果没有意义。",
  mixed_units: "各项数据的币种或单位不同。",
  not_derivable: "报告未披露该期间的数据，且此项目不能相减得出。",
  no_result: "此公式在该期间没有结果。",
};

const chinese: Words = {
  language: "zh",
  metric: (metric) => namesOf(metric).chinese,
  period(reportType, basis = "reported") {
    const { year, period } = splitReportType(reportType);
    if (basis === "reported") return `${year}年${CHINESE_YEAR_TO_DATE[period]}`;
    return `${year}年${CHINESE_QUARTERS[period]}${basis === "ttm" ? "TTM" : ""}`;
  },
  notation: {
    term: (term) => (term.type === "row" ? term.label : chinese.metric(term.metric)),
    operator: (operator) => OPERATORS[operator],
    call: (name, argument, years = 1) =>
      ({
        prev: `${years === 1 ? "上年" : `${years}年前`}同期(${argument})`,
        avg: `期初期末平均(${argument})`,
        growth: `同比增长率(${argument})`,
        qoq: `环比增长率(${argument})`,
        abs: `|${argument}|`,
        mentions: `提及“${argument}”的页数`,
      })[name],
  },
  title(companies, metrics) {
    const who = companies.length > MAX_NAMED ? `${companies.length}家公司` : companies.join("、");
    return `${who}：${metrics.length > MAX_NAMED ? "主要财务指标" : metrics.join("、")}`;
  },
  ranking: (metric, shown, matched, isAscending) =>
    shown === matched ? `${metric}排名` : `${matched}家公司中${metric}最${isAscending ? "低" : "高"}的${shown}家`,
  subtitle: (span, basis, hasInterim) =>
    `${span}，合并报表${hasInterim || basis !== "reported" ? `；${CHINESE_BASES[basis]}` : ""}`,
  screened: (criteria, undecided) =>
    `范围为已载入的公司：${criteria.join("；")}。${undecided > 0 ? `另有${undecided}家因缺少数据未纳入。` : ""}`,
  unit: (name) => ({ shares: "股", pages: "页" })[name] ?? name.replace("/share", "/股"),
  comparative: (period) => `取自${period}的比较数据。`,
  keyFigures: "取自主要财务数据表。",
  reportedIn: (currency) => `以 ${currency} 列报。`,
  gap: ({ cause }) => (cause ? CHINESE_GAPS[cause] : "报告未列示所需项目，或未能确切读出。"),
};

export const WORDS: Record<Language, Words> = { en: english, zh: chinese };
