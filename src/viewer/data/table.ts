import { type Phrase, provenanceLines } from "../../charts/citation.ts";
import { lengthOf, xNamesCategories } from "../../charts/dataset.ts";
import { captionOf } from "../../charts/format.ts";
import type { Chart, Dataset, Flow, Series } from "../../charts/model.ts";
import { WORDS, type Words } from "../../charts/page/words.ts";

/** null is a gap in the data; undefined is a cell that has nothing to hold. */
export type TableEntry = string | number | Phrase[][] | null | undefined;

/** A chart's data as rows, made only when asked for. */
export interface DataTable {
  columns: { name: string; kind: "text" | "number" | "citation" }[];
  rowCount: number;
  row(index: number): TableEntry[];
}

function nameWithUnit({ name, unit }: Series): string {
  return captionOf(name, unit);
}

function labelColumn({ categories, xAxisName, axisRoles }: Dataset, words: Words): DataTable["columns"][number] {
  return {
    name: categories.length === 0 ? "#" : (xNamesCategories(axisRoles) && xAxisName) || words.category,
    kind: "text",
  };
}

function labelAt({ categories }: Dataset, index: number): string {
  return categories[index] ?? String(index + 1);
}

function sourceAt({ data, language }: Chart, series: Series, index: number): Phrase[][] | undefined {
  const provenance = series.provenance?.[index];
  return provenance ? provenanceLines(provenance, data.documents, language) : undefined;
}

function flowTable(flows: Flow[], unit: string | undefined, words: Words): DataTable {
  return {
    columns: [
      { name: words.from, kind: "text" },
      { name: words.to, kind: "text" },
      { name: captionOf(words.value, unit), kind: "number" },
    ],
    rowCount: flows.length,
    row: (index) => [flows[index]?.source, flows[index]?.target, flows[index]?.value],
  };
}

/** A column a series, as a spreadsheet wants it, followed by a column of citations for each series that has them. */
export function tableBySeries(chart: Chart): DataTable {
  const { data, language } = chart;
  const words = WORDS[language];
  if (data.flows) return flowTable(data.flows, data.flowUnit, words);
  const cited = data.series.filter(({ provenance }) => provenance);
  return {
    columns: [
      labelColumn(data, words),
      ...data.series.map((series) => ({ name: nameWithUnit(series), kind: "number" as const })),
      ...cited.map(({ name }) => ({ name: words.labelled(words.sourceColumn, name), kind: "citation" as const })),
    ],
    rowCount: lengthOf(data),
    row: (index) => [
      labelAt(data, index),
      ...data.series.map(({ values }) => values[index]),
      ...cited.map((series) => sourceAt(chart, series, index)),
    ],
  };
}

/** The table for reading: cited data gets a row a point, so that each figure stands beside its source. */
export function tableToRead(chart: Chart): DataTable {
  const { data, language } = chart;
  if (!data.series.some(({ provenance }) => provenance)) return tableBySeries(chart);
  const words = WORDS[language];
  const length = lengthOf(data);
  return {
    columns: [
      labelColumn(data, words),
      { name: words.seriesColumn, kind: "text" },
      { name: words.value, kind: "number" },
      { name: words.sourceColumn, kind: "citation" },
    ],
    rowCount: length * data.series.length,
    row(index) {
      const series = data.series[Math.floor(index / length)];
      const at = index % length;
      return [
        labelAt(data, at),
        series && nameWithUnit(series),
        series?.values[at],
        series && sourceAt(chart, series, at),
      ];
    },
  };
}
