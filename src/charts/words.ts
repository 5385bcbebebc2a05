import type { Dataset, Language } from "./model.ts";

/** "Source: company filings", "数据来源：公司年报". */
const SAYS_SOURCE = /^(?:data )?sources?\s*:|^.{0,2}[来來]源[:：]/i;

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
  sourceLine: (source: string) => (SAYS_SOURCE.test(source) ? source : `Source: ${source}`),
  more: (count: number) => `and ${count} more`,
  totalShown: "Total shown",

  gap: (places: string, reason: string) => `× No value: ${places}. ${reason}`.trim(),
  moreGaps: "× The data table gives the reasons for the other missing values.",
  moreNotes: (count: number) => `${count} more notes are in the data table and the CSV.`,
  hiddenSeries: (names: string) => `Hidden: ${names}.`,
  hiddenParts: (names: string) => `Hidden: ${names}. Totals and shares count only what is shown.`,
  currencyPanels: "Currencies are not converted. Each panel has its own scale.",
  noWhole: "The rows that are drawn do not add up to any of those totals.",
  unconverted: "Currencies are not converted.",
  unitPanels: "Each panel has its own unit and scale.",
  totalsLeftOut: (names: string) => `Totals are not drawn beside their parts: ${names}.`,
  countedTwice: (name: string) => `“${name}” is the sum of the others, so a whole that includes it is counted twice.`,
  drawnAsDecreases: (names: string) => `The printed totals subtract these rows, so their signs are reversed: ${names}.`,
  walkEnds: (name: string) => `The rows after “${name}” are not drawn, since no total shows how they add up.`,
  sampled: (shown: string, all: string) =>
    `This picture shows ${shown} of ${all} points. The interactive page has them all.`,
  readAsTotal: (label: string, sum: string) => `“${label}” is read as a total: the steps before it come to ${sum}.`,
  readAsChange: (label: string, sum: string) =>
    `“${label}” is read as a change, and added to the running total of ${sum}.`,
  totalDiffers: (label: string, sum: string) =>
    `“${label}” is drawn as a total, but the steps before it come to ${sum}.`,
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
    sourceLine: (source) => (SAYS_SOURCE.test(source) ? source : `来源：${source}`),
    more: (count) => `另有 ${count} 项`,
    totalShown: "所示合计",

    gap: (places, reason) => `× 无数据：${places}。${reason}`,
    moreGaps: "× 其余缺失值的原因见数据表。",
    moreNotes: (count) => `另有 ${count} 条说明，见数据表和 CSV。`,
    hiddenSeries: (names) => `已隐藏：${names}。`,
    hiddenParts: (names) => `已隐藏：${names}。合计和占比只计所示部分。`,
    currencyPanels: "币种未作换算，各分图刻度不同。",
    noWhole: "所绘各项之和不等于其中任何一个合计数。",
    unconverted: "币种未作换算。",
    unitPanels: "各分图的单位和刻度不同。",
    totalsLeftOut: (names) => `合计项不与其组成部分并列绘制：${names}。`,
    countedTwice: (name) => `“${name}”是其余各项之和，将其计入会使总数重复计算。`,
    drawnAsDecreases: (names) => `以下项目在报表合计中为减项，故按相反符号绘制：${names}。`,
    walkEnds: (name) => `“${name}”之后的项目没有合计数可确定其加减方向，故未绘制。`,
    sampled: (shown, all) => `此图仅显示 ${all} 个数据点中的 ${shown} 个，完整数据见交互页面。`,
    readAsTotal: (label, sum) => `“${label}”按合计绘制：此前各项之和为 ${sum}。`,
    readAsChange: (label, sum) => `“${label}”按增减项绘制，计入此前的累计值 ${sum}。`,
    totalDiffers: (label, sum) => `“${label}”按合计绘制，但此前各项之和为 ${sum}。`,
  },
};

/** The first few of some names, and a count of the rest. */
export function listOf(names: string[], maxNamed: number, language: Language): string {
  const words = WORDS[language];
  const rest = names.length > maxNamed ? [words.more(names.length - maxNamed)] : [];
  return [...names.slice(0, maxNamed), ...rest].join(words.and);
}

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
