import { valueUrl } from "../../../charts/data/links.ts";
import { type Place, placeUrl } from "../../../core/citation.ts";
import type { MetricCell } from "../../../figures/cells.ts";
import { TYPED, writeExpression } from "../../../figures/formula/expression.ts";
import { currencyOf, unitName } from "../../../figures/formula/units.ts";
import { RATIOS, type RatioMetric } from "../../../figures/metrics.ts";
import { type Gap, isValue, leavesOf, type Value } from "../../../figures/reading.ts";
import { isProvisional, type Report } from "../../../figures/reports.ts";
import { shownValue, workingOf } from "../../../figures/working.ts";
import type { Layout } from "./dataset.ts";
import { isDerived, openedUp, writeDerivation } from "./provenance.ts";

/** A link is as long as the rest of a figure, so a larger result leaves its links to the data page. */
const MAX_LINKED_FIGURES = 40;

export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export interface ListingOptions {
  layout: Layout;
  dataUrl: string;
  explain(gap: Gap): string;
}

/** The printed label, or how the figure was worked out. */
function labelOf({ entry, expression }: MetricCell, value: Value): string {
  if (value.kind === "printed") return value.figure.label;
  if (isDerived(value)) return writeDerivation(value, ({ figure }) => `${figure.label} (${figure.period})`);
  return RATIOS[entry.metric as RatioMetric]?.label ?? writeExpression(openedUp(expression), TYPED);
}

/** Names the report that `page` is in, when that is not the full report of the period asked for. */
function sourceKeys({ column }: MetricCell, report: Report | undefined): object | undefined {
  if (!report) return undefined;
  return {
    comparativeColumnOf: report.reportType === column.period ? undefined : report.name,
    source: isProvisional(report) ? report.kind : undefined,
    document: report.isBest ? undefined : report.id,
  };
}

function listFigure(
  cell: MetricCell,
  reading: Value,
  { layout, dataUrl }: ListingOptions,
  links: { figures: boolean; inputs: boolean },
): object {
  const readerOf = (report?: Report): string | undefined => report && layout.dataset.documents?.[report.id]?.readerUrl;
  const urlOf = (report: Report, place: Place, keywords?: string[]): string | undefined => {
    const readerUrl = readerOf(report);
    return readerUrl && placeUrl(readerUrl, place, keywords);
  };
  const currency = currencyOf(reading.unit) ?? null;
  const unit = unitName(reading.unit);
  const isLine = cell.expression.type === "term" && cell.expression.term.type === "line";
  const common = {
    value: shownValue(reading, cell.entry.metric),
    currency,
    unit: isLine || unit === currency ? undefined : unit,
  };
  const label = labelOf(cell, reading);
  if (reading.kind === "counted") {
    const { report, page, keyword } = reading;
    const url = links.figures && page ? urlOf(report, { page }, [keyword]) : undefined;
    return { ...common, page, label, ...sourceKeys(cell, report), url };
  }
  if (reading.kind === "printed" && !reading.figure.inputs) {
    const { report, figure } = reading;
    return {
      ...common,
      page: figure.page,
      label,
      ...sourceKeys(cell, report),
      url: links.figures ? urlOf(report, figure) : undefined,
    };
  }
  const { inputs } = workingOf(reading);
  const [first] = inputs;
  const position = layout.positions.get(cell);
  return {
    ...common,
    page: reading.kind === "printed" ? reading.figure.page : first?.place.page,
    label,
    ...sourceKeys(cell, first?.report),
    url: links.figures && position && readerOf(first?.report) ? valueUrl(dataUrl, ...position) : undefined,
    computed: true,
    inputs: inputs.map(({ label, value, place, period, report }) => ({
      label,
      page: place.page,
      value,
      period: period === cell.column.period ? undefined : period,
      reportType: report === first?.report ? undefined : report.name,
      url: links.inputs ? urlOf(report, place) : undefined,
    })),
  };
}

/** The `figures` and `missing` of a result. Keys without a value are left out of its JSON. */
export function listCells(cells: MetricCell[], options: ListingOptions): { figures: object[]; missing: object[] } {
  const values = cells.map(({ reading }) => reading).filter(isValue);
  const hasLinks = values.length <= MAX_LINKED_FIGURES;
  const links = { figures: hasLinks, inputs: hasLinks && values.flatMap(leavesOf).length <= MAX_LINKED_FIGURES };
  const figures: object[] = [];
  const missing: object[] = [];
  for (const cell of cells) {
    const { subject, column, entry, reading } = cell;
    const key = { stockCode: subject.company.stockCode, reportType: column.name, metric: entry.name };
    if (isValue(reading)) figures.push({ ...key, ...listFigure(cell, reading, options, links) });
    else
      missing.push({
        ...key,
        reason: options.explain(reading),
        page: reading.page,
        ...sourceKeys(cell, reading.report),
      });
  }
  return { figures, missing };
}
