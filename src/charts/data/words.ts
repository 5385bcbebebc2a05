import type { Language } from "../model.ts";

const en = {
  locale: "en",
  untitled: "Data",
  flow: "From → To",
  value: "Value",
  unit: "Unit",
  section: "Section",
  /** By power of ten. */
  scales: { 0: "Units", 3: "Thousands", 6: "Millions", 9: "Billions" } as Record<number, string>,
  scaled: (unit: string, scale: string): string => `${unit} ${scale.toLowerCase()}`,
  labelled: (label: string, text: string): string => `${label}: ${text}`,
  separator: "; ",

  download: "Download",
  notes: "Notes and warnings",
  sources: "Sources",
  close: "Close",
  previous: "Previous",
  next: "Next",
  rows: (first: string, last: string, all: string): string => `Rows ${first}–${last} of ${all}`,

  printed: "A blue number opens its page in the report",
  computed: "Computed",
  restated: "Restated",
  restatedMark: "R",
  note: "Note",
  missing: "Missing",
  missingMark: "n/a",

  dataSheet: "Data",
  inputsSheet: "Inputs",
  sourcesSheet: "Sources",
  cell: "Cell",
  row: "Row",
  column: "Column",
  period: "Period",
  source: "Source",
  colourKey: "Blue numbers are as printed or given. Black numbers are formulas over them.",
};

export type DataWords = typeof en;

const zh: DataWords = {
  locale: "zh-CN",
  untitled: "数据",
  flow: "起点 → 终点",
  value: "数值",
  unit: "单位",
  section: "分类",
  scales: { 0: "原值", 3: "千", 4: "万", 6: "百万", 8: "亿" },
  scaled: (unit, scale) => `${scale} ${unit}`,
  labelled: (label, text) => `${label}：${text}`,
  separator: "；",

  download: "下载",
  notes: "说明与提示",
  sources: "来源",
  close: "关闭",
  previous: "上一页",
  next: "下一页",
  rows: (first, last, all) => `第 ${first}–${last} 行，共 ${all} 行`,

  printed: "点击蓝色数字可打开报告原页",
  computed: "计算值",
  restated: "已重述",
  restatedMark: "重",
  note: "说明",
  missing: "缺失",
  missingMark: "缺",

  dataSheet: "数据",
  inputsSheet: "计算输入",
  sourcesSheet: "来源",
  cell: "单元格",
  row: "行",
  column: "列",
  period: "期间",
  source: "来源",
  colourKey: "蓝色数字为报告所载或直接提供的数值，黑色数字为引用这些数值的公式。",
};

/** The words of the data page and its downloads. */
export const DATA_WORDS: Record<Language, DataWords> = { en, zh };
