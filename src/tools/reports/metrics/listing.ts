import { valueUrl } from "../../../charts/data/links.ts";
import { type Place, placeUrl } from "../../../core/citation.ts";
import { isLineMetric } from "../../../core/metrics/index.ts";
import type { MetricCell } from "../../../figures/cells.ts";
import { TYPED, writeExpression } from "../../../figures/formula/expression.ts";
import { currencyOf, unitName } from "../../../figures/formula/units.ts";
import { RATIOS, type RatioMetric } from "../../../figures/metrics.ts";
import { type CountedValue, isValue, leavesOf, type PrintedValue, type Value } from "../../../figures/reading.ts";
import { isProvisional, type Report } from "../../../figures/reports.ts";
import { inputsOf, rowStatement, shownValue } from "../../../figures/working.ts";
import type { Layout } from "./dataset.ts";
import type { GapExplainer } from "./problems.ts";
import { isDerived, openedUp, writeDerivation } from "./provenance.ts";

/** A link is as long as the rest of a figure, so a larger result leaves its links to the data page. */
const MAX_LINKED_FIGURES = 40;

export const unlessEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

export interface ListingOptions {
  layout: Layout;
  dataUrl?: string;
  explain: GapExplainer;
}

/** The printed label, or how the figure was worked out. */
function labelOf({ entry, expression }: MetricCell, value: Value): string {
  if (value.kind === "printed") return value.figure.label;
  if (isDerived(value)) return writeDerivation(value, ({ figure }) => `${figure.label} (${figure.period})`);
  return RATIOS[entry.metric as RatioMetric]?.label ?? writeExpression(openedUp(expression), TYPED);
}

/** A line of `figures` or of `missing`. Keys without a value are left out of its JSON. */
interface Line {
  stockCode: string;
  reportType: string;
  metric: string;
  value?: number;
  currency?: string | null;
  unit?: string;
  reason?: string;
  page?: number;
  label?: string;
  statement?: string;
  /** These name the report that `page` is in, when it is not the full report of the period asked for. */
  comparativeColumnOf?: string;
  source?: string;
  document?: string;
  url?: string;
  computed?: true;
  inputs?: object[];
}

function lineOf({ subject, column, entry }: MetricCell, value?: Value, report?: Report, page?: number): Line {
  const isStandardLine = entry.metric !== undefined && isLineMetric(entry.metric);
  const currency = value && (currencyOf(value.unit) ?? null);
  const unit = value && !isStandardLine ? unitName(value.unit) : undefined;
  return {
    stockCode: subject.company.stockCode,
    reportType: column.name,
    metric: entry.name,
    value: value && shownValue(value, entry.metric),
    currency,
    unit: unit === currency ? undefined : unit,
    page,
    comparativeColumnOf: report?.reportType === column.period ? undefined : report?.name,
    source: report && isProvisional(report) ? report.kind : undefined,
    document: report?.isBest ? undefined : report?.id,
  };
}

type Linker = (report: Report, place: Place, keywords?: string[]) => string | undefined;

function printedLine(cell: MetricCell, value: PrintedValue | CountedValue, link?: Linker): Line {
  const line = lineOf(cell, value, value.report, value.kind === "printed" ? value.figure.page : value.page);
  line.label = labelOf(cell, value);
  if (value.kind === "printed") {
    line.statement = value.figure.isKeyFigure ? "key_figures" : rowStatement(value.figure);
    line.url = link?.(value.report, value.figure);
  } else if (value.page) line.url = link?.(value.report, { page: value.page }, [value.keyword]);
  return line;
}

function computedLine(cell: MetricCell, value: Value, url?: string, link?: Linker): Line {
  const inputs = inputsOf(value);
  const [first] = inputs;
  const line = lineOf(cell, value, first?.report, value.kind === "printed" ? value.figure.page : first?.place.page);
  line.label = labelOf(cell, value);
  line.url = url;
  line.computed = true;
  line.inputs = inputs.map(({ label, statement, value, place, period, report }) => ({
    label,
    statement,
    page: place.page,
    value,
    period: period === cell.column.period ? undefined : period,
    reportType: report === first?.report ? undefined : report.name,
    url: link?.(report, place),
  }));
  return line;
}

export function listCells(
  cells: MetricCell[],
  { layout, dataUrl, explain }: ListingOptions,
): { figures: Line[]; missing: Line[] } {
  const { documents = {} } = layout.dataset;
  const link: Linker = (report, place, keywords) => {
    const readerUrl = documents[report.id]?.readerUrl;
    return readerUrl && placeUrl(readerUrl, place, keywords);
  };
  const values = cells.map(({ reading }) => reading).filter(isValue);
  const linksFigures =
    values.length <= MAX_LINKED_FIGURES && Object.values(documents).some(({ readerUrl }) => readerUrl);
  const linksInputs = linksFigures && values.flatMap(leavesOf).length <= MAX_LINKED_FIGURES;

  const figures: Line[] = [];
  const missing: Line[] = [];
  for (const cell of cells) {
    const { reading } = cell;
    if (!isValue(reading)) {
      missing.push({
        ...lineOf(cell, undefined, reading.report, reading.page),
        reason: explain(reading, cell.subject.company.market),
      });
    } else if (reading.kind === "counted" || (reading.kind === "printed" && !reading.figure.inputs)) {
      figures.push(printedLine(cell, reading, linksFigures ? link : undefined));
    } else {
      const position = linksFigures ? layout.positions.get(cell) : undefined;
      figures.push(
        computedLine(
          cell,
          reading,
          position && dataUrl && valueUrl(dataUrl, ...position),
          linksInputs ? link : undefined,
        ),
      );
    }
  }
  return { figures, missing };
}
