import type { Chart, Language } from "../model.ts";
import { WORDS as CHART_WORDS } from "../words.ts";

const en = {
  ...CHART_WORDS.en,
  locale: "en",
  chart: "Chart",
  interactiveChart: "An interactive chart with its data.",
  needsScript: "This chart needs JavaScript. For a still picture, change .html in its address to .svg.",
  listSeparator: ", ",
  fullStop: ". ",
  labelled: (label: string, text: string): string => `${label}: ${text}`,

  dataTable: "Data table",
  category: "Category",
  seriesColumn: "Series",
  from: "From",
  to: "To",
  rows: (first: string, last: string, all: string): string => `Rows ${first}–${last} of ${all}`,
  tablePage: "Page",
  previous: "Previous",
  next: "Next",

  sourceColumn: "Source",

  download: "Download",
  offlineHint: "One file that works offline",
  downloadFailed: "The download did not work.",
  resetZoom: "Reset zoom",
  openChart: "Open in browser",
  cannotShow: "The chart cannot be shown here.",

  close: "Close",
  keys: {
    points: "← → point",
    source: "Enter opens its source",
    legend: "↑ ↓ legend entry, then Enter hides or shows it",
    zoom: "+ − zoom · 0 resets",
  },
  hidden: "hidden",
  shown: "shown",
  span: (count: string, first: string, last: string): string => `${count} categories, from ${first} to ${last}`,
  range: (lowest: string, highest: string): string => `lowest ${lowest}, highest ${highest}`,
  at: (value: string, place: string): string => `${value} (${place})`,
  moreInTable: (count: number): string => `The data has ${count} more`,
};

export type Words = typeof en;

const zh: Words = {
  ...CHART_WORDS.zh,
  locale: "zh-CN",
  chart: "图表",
  interactiveChart: "可交互的图表及其数据。",
  needsScript: "显示此图表需要 JavaScript。将地址中的 .html 改为 .svg 可查看静态图片。",
  listSeparator: "，",
  fullStop: "。",
  labelled: (label, text) => `${label}：${text}`,

  dataTable: "数据表",
  category: "类别",
  seriesColumn: "系列",
  from: "起点",
  to: "终点",
  rows: (first, last, all) => `第 ${first}–${last} 行，共 ${all} 行`,
  tablePage: "页码",
  previous: "上一页",
  next: "下一页",

  sourceColumn: "来源",

  download: "下载",
  offlineHint: "可离线打开的单个文件",
  downloadFailed: "下载失败。",
  resetZoom: "重置缩放",
  openChart: "在浏览器中打开",
  cannotShow: "无法在此处显示图表。",

  close: "关闭",
  keys: {
    points: "← → 选择数据点",
    source: "回车键打开来源",
    legend: "↑ ↓ 选择图例，再按回车键隐藏或显示",
    zoom: "+ − 缩放 · 0 重置",
  },
  hidden: "已隐藏",
  shown: "已显示",
  span: (count, first, last) => `共 ${count} 个类别，从${first}到${last}`,
  range: (lowest, highest) => `最低 ${lowest}，最高 ${highest}`,
  at: (value, place) => `${value}（${place}）`,
  moreInTable: (count) => `数据中另有 ${count} 项`,
};

/** The words of the page, beside those of the chart on it, in the chart's language. */
export const WORDS: Record<Language, Words> = { en, zh };

export function titleOf({ data, language }: Chart): string {
  return data.title || WORDS[language].chart;
}
