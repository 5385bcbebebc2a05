import type { DocumentKind } from "../core/document.ts";
import type { Period } from "../core/identifiers.ts";
import type { Language } from "./model.ts";

const ENGLISH_PERIODS = { q1: "First Quarter", h2: "Half-Year", q3: "Third Quarter", a4: "Annual" };
const CHINESE_PERIODS = { q1: "第一季度", h2: "半年度", q3: "第三季度", a4: "年度" };

const en = {
  report: (year: number, period: Period): string => `${year} ${ENGLISH_PERIODS[period]} Report`,
  summaryOf: (report: string): string => `${report} Summary`,
  results: (year: number, period: Period): string => `${year} ${ENGLISH_PERIODS[period]} Results`,
  kinds: {
    periodic_report: "Report",
    summary: "Report Summary",
    earnings_release: "Earnings Release",
    current_report: "Current Report",
    announcement: "Announcement",
    other: "Document",
  } satisfies Record<DocumentKind, string>,
  pages: (pages: number[]): string => `${pages.length > 1 ? "pp." : "p."} ${pages.join(", ")}`,
  place: (document: string, pages: string): string => `${document}, ${pages}`,
  labelled: (label: string, text: string): string => `${label}: ${text}`,
  separator: "; ",
  computed: "Computed",
  restatedLater: "Later restated",
  firstReported: "First reported",
};

const zh: typeof en = {
  report: (year, period) => `${year}年${CHINESE_PERIODS[period]}报告`,
  summaryOf: (report) => `${report}摘要`,
  results: (year, period) => `${year}年${CHINESE_PERIODS[period]}业绩公告`,
  kinds: {
    periodic_report: "定期报告",
    summary: "报告摘要",
    earnings_release: "业绩公告",
    current_report: "临时报告",
    announcement: "公告",
    other: "文件",
  },
  pages: (pages) => `第 ${pages.join("、")} 页`,
  place: (document, pages) => `${document}，${pages}`,
  labelled: (label, text) => `${label}：${text}`,
  separator: "；",
  computed: "计算",
  restatedLater: "其后重述为",
  firstReported: "首次披露为",
};

export const CITATION_WORDS: Record<Language, typeof en> = { en, zh };
