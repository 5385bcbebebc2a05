import type { Dataset, Series } from "../../../charts/model.ts";
import type { CitedDocument, Provenance } from "../../../core/citation.ts";
import { documentTitle } from "../../../core/document.ts";
import { compareReportTypes } from "../../../core/identifiers.ts";
import type { MetricCell, PeriodColumn, ReadingOptions } from "../../../figures/cells.ts";
import type { Entry } from "../../../figures/entries.ts";
import { writeExpression } from "../../../figures/formula/expression.ts";
import { unitName } from "../../../figures/formula/units.ts";
import { distinct } from "../../../figures/printed.ts";
import { isValue } from "../../../figures/reading.ts";
import type { Subject } from "../../../figures/subjects.ts";
import { shownValue } from "../../../figures/working.ts";
import type { ToolContext } from "../../define/define-tool.ts";
import { citedDocument } from "../cited-document.ts";
import { provenanceOf } from "./provenance.ts";
import type { Words } from "./words.ts";

export interface Layout {
  dataset: Dataset;
  /** Where each cell's value stands in the data set. */
  positions: Map<MetricCell, [series: number, category: number]>;
}

interface Presentation {
  readingOptions: ReadingOptions;
  words: Words;
  context: ToolContext;
  /** Companies run along the axis even when there is only one. */
  isRanking?: boolean;
}

const unitOf = ({ reading }: MetricCell): string | undefined => (isValue(reading) ? unitName(reading.unit) : undefined);

/** A standard metric's name, a formula's own name, a label as it was given, or else the formula in words. */
export function entryTitle({ entry, expression }: MetricCell, words: Words): string {
  if (entry.metric) return words.metric(entry.metric);
  if (entry.isNamed) return entry.name;
  return expression.type === "term" && expression.term.type === "row"
    ? expression.term.text
    : writeExpression(expression, words.notation);
}

/** One entry's cells, a category each, as one series for each unit among them. */
function addSeries(
  { dataset, positions }: Layout,
  name: string,
  row: MetricCell[],
  { readingOptions, words }: Presentation,
): void {
  const units = distinct(row.filter(({ reading }) => isValue(reading)).map(unitOf));
  for (const unit of units.length > 0 ? units : [undefined]) {
    const series: Series & { provenance: Provenance[] } = {
      name: units.length > 1 && unit ? `${name} (${words.unit(unit)})` : name,
      values: [],
      unit: unit && words.unit(unit),
      provenance: [],
    };
    for (const [category, cell] of row.entries()) {
      const { reading, entry } = cell;
      const isElsewhere = isValue(reading) && unitOf(cell) !== unit;
      series.values.push(isValue(reading) && !isElsewhere ? shownValue(reading, entry.metric) : null);
      series.provenance.push(
        isElsewhere
          ? { kind: "missing", reason: words.reportedIn(unitOf(cell) ?? "") }
          : provenanceOf(cell, readingOptions, words),
      );
      if (!isElsewhere) positions.set(cell, [dataset.series.length, category]);
    }
    dataset.series.push(series);
  }
}

function citedDocuments(series: Series[], subjects: Subject[], context: ToolContext): Record<string, CitedDocument> {
  const ids = new Set<string>();
  for (const { provenance = [] } of series) {
    for (const source of provenance) {
      if (source?.kind === "computed") for (const { citation } of source.inputs) ids.add(citation.document);
      else if (source?.citation) ids.add(source.citation.document);
      if (source?.restatement) ids.add(source.restatement.citation.document);
    }
  }
  const cited = subjects.flatMap(({ name, documents }) =>
    [...documents.values()]
      .filter(({ id }) => ids.has(id))
      .map((document) => [document.id, citedDocument(context, name, document)] as const),
  );
  return Object.fromEntries(cited);
}

function subtitleOf(columns: PeriodColumn[], { readingOptions: { basis }, words }: Presentation): string {
  const periods = columns.map(({ period }) => period).sort(compareReportTypes);
  const span = distinct([...periods.slice(0, 1), ...periods.slice(-1)]).map((period) => words.period(period, basis));
  return words.subtitle(
    span.join(" – "),
    basis,
    periods.some((period) => !period.endsWith("a4")),
  );
}

/** An edition that is not its period's best is told apart by its title. */
function columnTitle(
  { name, period }: PeriodColumn,
  subjects: Subject[],
  { readingOptions, words }: Presentation,
): string {
  const title = words.period(period, readingOptions.basis);
  const document = subjects.find(({ documents }) => documents.has(name))?.documents.get(name);
  if (!document) return title;
  const edition = document.kind === "periodic_report" ? (document.publishedOn ?? document.edition) : undefined;
  return `${title} (${edition ?? documentTitle(document)})`;
}

/** Periods run along the axis, except that several companies in one period stand side by side. */
export function layOut(cells: MetricCell[], presentation: Presentation): Layout {
  const { words, context, isRanking } = presentation;
  const subjects = distinct(cells.map(({ subject }) => subject));
  const columns = distinct(cells.map(({ column }) => column));
  const titles = new Map<Entry, string>();
  for (const cell of cells) if (!titles.has(cell.entry)) titles.set(cell.entry, entryTitle(cell, words));
  const names = subjects.map(({ name }) => name);
  const isSideBySide = isRanking || (subjects.length > 1 && columns.length === 1);

  const dataset: Dataset = {
    title: words.title(names, [...titles.values()]),
    subtitle: subtitleOf(columns, presentation),
    categories: isSideBySide ? names : columns.map((column) => columnTitle(column, subjects, presentation)),
    categoryKind: isSideBySide ? "names" : "periods",
    language: words.language,
    series: [],
  };
  const layout: Layout = { dataset, positions: new Map() };
  for (const [entry, title] of titles) {
    const ofEntry = cells.filter((cell) => cell.entry === entry);
    if (isSideBySide || subjects.length === 1) {
      addSeries(layout, title, ofEntry, presentation);
      continue;
    }
    for (const subject of subjects) {
      const name = titles.size > 1 ? `${subject.name} · ${title}` : subject.name;
      addSeries(
        layout,
        name,
        ofEntry.filter((cell) => cell.subject === subject),
        presentation,
      );
    }
  }
  dataset.documents = citedDocuments(dataset.series, subjects, context);
  return layout;
}
