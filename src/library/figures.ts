// The `figures` table: one row for each metric of a copy, in the catalogue's database.
import type { Place } from "../core/citation.ts";
import type { StoredDocument } from "../core/document.ts";
import type { Figure, MissingFigure } from "../core/figure.ts";
import { isLineMetric } from "../core/metrics/index.ts";
import type { Env } from "../env.ts";
import { openDatabase } from "./databases.ts";
import { CopyChanged } from "./lookup-error.ts";

export interface DocumentFigures {
  figures: Figure[];
  missing: MissingFigure[];
}

type Printed = Omit<Figure, "metric">;
type Missing = Omit<MissingFigure, "metric">;

/** What a screen needs of a figure besides its period and value. Most standard lines need only their currency. */
export type AmountFields = string | Omit<Printed, "period" | "value" | "label" | keyof Place | "inputs">;

/** A figure that differs in nothing else from the one before it, as the next column of a printed row does, is a list. */
type PackedFigure = Printed | [period: string, value: number, column: number, length: number];

/** A row as it is bound for writing: the metric, its figures, why its own period has none, and its bare amounts. */
type FigureRow = [metric: string, printed: PackedFigure[], missing?: Missing, amounts?: string];

/**
 * Each figure's period and value, after its other fields wherever those change: `"USD","2024a4",1000,"2023a4",900`.
 * This is a JSON list without its brackets. `MarketAmounts` reads a whole market's rows from one text.
 */
function toAmounts(metric: string, printed: Printed[]): string {
  const items: string[] = [];
  let previous = "";
  for (const { period, value, page, row, column, length, inputs, ...fields } of printed) {
    const { currency, isQuarter } = fields;
    const ofLine = isQuarter ? { currency, isQuarter } : currency;
    // A row's label, statement and heading tell it from another row of the same name.
    const shared = JSON.stringify((isLineMetric(metric) ? ofLine : fields) satisfies AmountFields);
    if (shared !== previous) items.push(shared);
    items.push(JSON.stringify(period), JSON.stringify(value));
    previous = shared;
  }
  return items.join();
}

function packFigures(printed: Printed[]): PackedFigure[] {
  let othersBefore = "";
  return printed.map((figure) => {
    const { period, value, column, length, ...fields } = figure;
    const others = JSON.stringify(fields);
    const isLikeBefore = others === othersBefore;
    othersBefore = others;
    return isLikeBefore && column !== undefined && length !== undefined ? [period, value, column, length] : figure;
  });
}

/** Adds them to `figures`. The parsed objects become figures themselves, since copying thousands is slow. */
function unpackFigures(metric: string, packed: PackedFigure[], figures: Figure[]): void {
  for (const each of packed) {
    const figure = (Array.isArray(each) ? { ...figures.at(-1) } : each) as Figure;
    figure.metric = metric;
    if (Array.isArray(each)) [figure.period, figure.value, figure.column, figure.length] = each;
    figures.push(figure);
  }
}

export function toFigureRows({ figures, missing }: DocumentFigures): FigureRow[] {
  const printed = new Map<string, Printed[]>();
  for (const { metric, ...figure } of figures) printed.set(metric, [...(printed.get(metric) ?? []), figure]);
  const gaps = new Map(missing.map(({ metric, ...gap }) => [metric, gap]));
  for (const metric of gaps.keys()) if (!printed.has(metric)) printed.set(metric, []);
  return [...printed].map(([metric, columns]) => [
    metric,
    packFigures(columns),
    gaps.get(metric),
    toAmounts(metric, columns),
  ]);
}

/** Writes the rows of the copy that an earlier statement of the same batch inserted. */
export function insertFigures(catalog: D1Database, rows: FigureRow[]): D1PreparedStatement {
  return catalog
    .prepare(
      `INSERT INTO figures (market, report_type, metric, copy, printed, missing, amounts)
       SELECT market, report_type, value ->> 0, copy, value -> 1, value ->> 2, value ->> 3 FROM documents, json_each(?)
       WHERE copy = (SELECT max(copy) FROM documents) AND report_type IS NOT NULL`,
    )
    .bind(JSON.stringify(rows));
}

/** Deletes the rows of these copies, whose rows in `documents` must still be there. */
export function deleteFigures(catalog: D1Database, copies: number[]): D1PreparedStatement {
  return catalog
    .prepare(
      `DELETE FROM figures WHERE (market, report_type, metric, copy) IN (
         SELECT market, report_type, metric.value, copy FROM documents, json_each(documents.metrics) AS metric
         WHERE copy IN (SELECT value FROM json_each(?)))`,
    )
    .bind(JSON.stringify(copies));
}

export type CopyFiguresRow = { copy: number; json: string | null };

/**
 * The columns of a `CopyFiguresRow` for a row named `document`, with the metrics bound to ?2, or else all that it has.
 * The stored JSON is joined as text, which spares the database parsing it.
 */
export const COPY_FIGURES_COLUMNS = `document.copy, (
  SELECT group_concat('[' || json_quote(figures.metric) || ',' || printed || coalesce(',' || missing, '') || ']')
  FROM json_each(coalesce(?2, document.metrics)) AS asked CROSS JOIN figures ON figures.market = document.market
    AND figures.report_type = document.report_type AND figures.metric = asked.value AND figures.copy = document.copy) AS json`;

export const metricsJson = (metrics: string[]): string => JSON.stringify([...new Set(metrics)]);

export function figuresByCopy(rows: CopyFiguresRow[]): Map<number, DocumentFigures> {
  return new Map(rows.map(({ copy, json }) => [copy, fromFigureRows(JSON.parse(`[${json ?? ""}]`))]));
}

/** These metrics of each document, or all that it has, by copy. Throws `CopyChanged` if a copy has gone. */
export async function readFigures(
  env: Env,
  documents: Pick<StoredDocument, "copy">[],
  metrics?: string[],
): Promise<Map<number, DocumentFigures>> {
  const { results } = await (await openDatabase(env))
    .prepare(
      `SELECT ${COPY_FIGURES_COLUMNS} FROM documents AS document WHERE document.copy IN (SELECT value FROM json_each(?1))`,
    )
    .bind(JSON.stringify(documents.map(({ copy }) => copy)), metrics ? metricsJson(metrics) : null)
    .all<CopyFiguresRow>();
  const found = figuresByCopy(results);
  if (documents.some(({ copy }) => !found.has(copy))) throw new CopyChanged();
  return found;
}

function fromFigureRows(rows: FigureRow[]): DocumentFigures {
  const found: DocumentFigures = { figures: [], missing: [] };
  for (const [metric, printed, gap] of rows) {
    unpackFigures(metric, printed, found.figures);
    if (gap) found.missing.push({ metric, ...gap });
  }
  return found;
}
