import type { Dataset, Series } from "../../../charts/model.ts";
import { compareReportTypes, splitReportType } from "../../../core/identifiers.ts";
import { type Cell, distinct } from "../../../figures/cells.ts";
import { isRatio } from "../../../figures/metrics.ts";
import { isValue } from "../../../figures/reading.ts";
import { citationOf } from "./citations.ts";
import type { Words } from "./words.ts";

const currencyOf = ({ reading }: Cell): string | null => (isValue(reading) ? reading.currency : null);

/** One metric's cells, a category each, as one series for each currency among them. */
function seriesOf(name: string, row: Cell[], words: Words): Series[] {
  const currencies = distinct(row.flatMap((cell) => currencyOf(cell) ?? []));
  const unitOf = (currency: string | undefined): string | undefined => {
    if (row.some(({ metric }) => isRatio(metric))) return "%";
    return currency && row.some(({ metric }) => metric === "basic_eps") ? words.perShare(currency) : currency;
  };
  return (currencies.length > 0 ? currencies : [undefined]).map((currency) => {
    const points = row.map((cell) => {
      const own = currencyOf(cell);
      if (own && own !== currency) return { value: null, citation: { sources: [], note: words.reportedIn(own) } };
      return { value: isValue(cell.reading) ? cell.reading.value : null, citation: citationOf(cell, words) };
    });
    return {
      name: currencies.length > 1 ? `${name} (${currency})` : name,
      values: points.map(({ value }) => value),
      unit: unitOf(currency),
      citations: points.map(({ citation }) => citation),
    };
  });
}

function subtitleOf(periods: string[], words: Words): string {
  const inOrder = periods.toSorted(compareReportTypes);
  const span = distinct([...inOrder.slice(0, 1), ...inOrder.slice(-1)]).map(words.period);
  const hasInterim = periods.some((reportType) => splitReportType(reportType).period !== "a4");
  return words.subtitle(span.join(" – "), hasInterim);
}

/** Periods run along the axis, except that several companies in one period stand side by side. */
export function toDataset(cells: Cell[], words: Words): Dataset {
  const subjects = distinct(cells.map(({ subject }) => subject));
  const periods = distinct(cells.map(({ period }) => period));
  const metrics = distinct(cells.map(({ metric }) => metric));
  const names = subjects.map(({ name }) => name);
  const sideBySide = subjects.length > 1 && periods.length === 1;

  const series = metrics.flatMap((metric) => {
    const ofMetric = cells.filter((cell) => cell.metric === metric);
    if (sideBySide || subjects.length === 1) return seriesOf(words.metric(metric), ofMetric, words);
    return subjects.flatMap((subject) => {
      const name = metrics.length > 1 ? `${subject.name} · ${words.metric(metric)}` : subject.name;
      const row = ofMetric.filter((cell) => cell.subject === subject);
      return seriesOf(name, row, words);
    });
  });
  return {
    title: words.title(names, metrics.map(words.metric)),
    subtitle: subtitleOf(periods, words),
    categories: sideBySide ? names : periods.map(words.period),
    series,
  };
}
