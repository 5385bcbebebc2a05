import type { Language } from "../model.ts";

const en = {
  locale: "en",
  chart: "Chart",
  interactiveChart: "An interactive chart with its data.",
  needsScript: "This chart needs JavaScript. For a still picture, change .html in its address to .svg.",
};

export type Words = typeof en;

const zh: Words = {
  locale: "zh-CN",
  chart: "图表",
  interactiveChart: "可交互的图表及其数据。",
  needsScript: "显示此图表需要 JavaScript。将地址中的 .html 改为 .svg 可查看静态图片。",
};

/** The page's own words, in the chart's language. */
export const WORDS: Record<Language, Words> = { en, zh };
