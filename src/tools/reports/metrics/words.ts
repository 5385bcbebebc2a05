import type { Language } from "../../../charts/model.ts";
import { type Period, reportTypeTitle, splitReportType } from "../../../core/identifiers.ts";
import { METRIC_NAMES, type Metric } from "../../../figures/metrics.ts";

/** What a chart of statement figures says, in one language. */
export interface Words {
  metric(metric: Metric): string;
  period(reportType: string): string;
  report(company: string, reportType: string): string;
  title(companies: string[], metrics: string[]): string;
  subtitle(span: string, hasInterim: boolean): string;
  perShare(currency: string): string;
  prior(metric: string): string;
  computed(formula: string): string;
  comparative(period: string): string;
  reportedIn(currency: string): string;
  seePage(report: string, page: number): string;
}

/** Past this, a title counts its companies or metrics and leaves their names to the legend. */
const MAX_NAMED = 3;

const ENGLISH_PERIODS: Record<Period, string> = { q1: "Q1 ", h2: "H1 ", q3: "9M ", a4: "FY" };
const CHINESE_PERIODS: Record<Period, string> = { q1: "一季度", h2: "上半年", q3: "前三季度", a4: "" };
const CHINESE_REPORTS: Record<Period, string> = { q1: "第一季度", h2: "半年度", q3: "第三季度", a4: "年度" };

const englishList = new Intl.ListFormat("en-GB");
const inSentence = (name: string): string => name.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());

const english: Words = {
  metric: (metric) => METRIC_NAMES[metric][0],
  period(reportType) {
    const { year, period } = splitReportType(reportType);
    return `${ENGLISH_PERIODS[period]}${year}`;
  },
  report: (company, reportType) => `${company} ${reportTypeTitle(reportType)}`,
  title(companies, metrics) {
    const who = companies.length > MAX_NAMED ? `${companies.length} companies` : englishList.format(companies);
    return `${who}: ${metrics.length > MAX_NAMED ? "key figures" : englishList.format(metrics.map(inSentence))}`;
  },
  subtitle: (span, hasInterim) => `${span}, consolidated${hasInterim ? "; interim figures are year to date" : ""}`,
  perShare: (currency) => `${currency}/share`,
  prior: (metric) => `${metric} a year before`,
  computed: (formula) => `Computed: ${formula}.`,
  comparative: (period) => `From the comparative column for ${period}.`,
  reportedIn: (currency) => `Reported in ${currency}.`,
  seePage: (report, page) => `See ${report}, page ${page}.`,
};

const chinese: Words = {
  metric: (metric) => METRIC_NAMES[metric][1],
  period(reportType) {
    const { year, period } = splitReportType(reportType);
    return `${year}年${CHINESE_PERIODS[period]}`;
  },
  report(company, reportType) {
    const { year, period } = splitReportType(reportType);
    return `${company} ${year}年${CHINESE_REPORTS[period]}报告`;
  },
  title(companies, metrics) {
    const who = companies.length > MAX_NAMED ? `${companies.length}家公司` : companies.join("、");
    return `${who}：${metrics.length > MAX_NAMED ? "主要财务指标" : metrics.join("、")}`;
  },
  subtitle: (span, hasInterim) => `${span}，合并报表${hasInterim ? "；中期数据为年初至报告期末" : ""}`,
  perShare: (currency) => `${currency}/股`,
  prior: (metric) => `上年同期${metric}`,
  computed: (formula) => `计算方法：${formula}。`,
  comparative: (period) => `取自${period}的比较数据。`,
  reportedIn: (currency) => `以 ${currency} 列报。`,
  seePage: (report, page) => `见${report}第 ${page} 页。`,
};

export const WORDS: Record<Language, Words> = { en: english, zh: chinese };
