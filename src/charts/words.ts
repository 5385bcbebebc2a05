import type { Dataset, Language } from "./model.ts";

const ENGLISH = {
  value: "Value",
  series: (position: number) => `Series ${position}`,
  rows: { open: "Open", high: "High", low: "Low", close: "Close", x: "x", y: "y", size: "Size" },
  noValue: "no value",
  total: "Total",
  runningTotal: "Running total",
  share: "Share",
  ofFirst: "Of the first stage",
  count: "Count",
  inflow: "In",
  outflow: "Out",
  box: ["Maximum", "Upper quartile", "Median", "Lower quartile", "Minimum"],
  source: "Source: ",
  separator: "; ",
  and: ", ",
  pages: (report: string, pages: number[]) => `${report}, ${pages.length > 1 ? "pp." : "p."} ${pages.join(", ")}`,
  more: (count: number) => `and ${count} more`,
};

/** The words that a chart adds to its data. */
export const WORDS: Record<Language, typeof ENGLISH> = {
  en: ENGLISH,
  zh: {
    value: "数值",
    series: (position) => `系列 ${position}`,
    rows: { open: "开盘", high: "最高", low: "最低", close: "收盘", x: "x", y: "y", size: "大小" },
    noValue: "无数据",
    total: "合计",
    runningTotal: "累计",
    share: "占比",
    ofFirst: "占第一阶段",
    count: "频数",
    inflow: "流入",
    outflow: "流出",
    box: ["最大值", "上四分位数", "中位数", "下四分位数", "最小值"],
    source: "来源：",
    separator: "；",
    and: "、",
    pages: (report, pages) => `${report}，第 ${pages.join("、")} 页`,
    more: (count) => `另有 ${count} 项`,
  },
};

const HAN = /\p{Script=Han}/u;
const KANA_OR_HANGUL = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u;
const LABELS_SAMPLED = 50;

/** Chinese when the title is, or most of the labels that hold words. */
export function languageOf(data: Dataset): Language {
  if (data.language) return data.language;
  const labels = [
    data.title ?? "",
    data.subtitle ?? "",
    data.xAxisName ?? "",
    ...(data.yAxisNames ?? []),
    ...data.series.map(({ name }) => name),
    ...data.categories.slice(0, LABELS_SAMPLED),
    ...(data.flows ?? []).slice(0, LABELS_SAMPLED).flatMap(({ source, target }) => [source, target]),
  ];
  if (labels.some((label) => KANA_OR_HANGUL.test(label))) return "en";
  const chinese = labels.filter((label) => HAN.test(label)).length;
  const english = labels.filter((label) => !HAN.test(label) && /[a-z]{2}/.test(label)).length;
  return HAN.test(data.title ?? "") || chinese > english ? "zh" : "en";
}
