// The `figures` table: one row for each metric of a copy, in the catalogue's database.
import type { StoredDocument } from "../core/document.ts";
import type { Figure, MissingFigure } from "../core/figure.ts";
import type { Env } from "../env.ts";
import { openDatabase } from "./databases.ts";
import { CopyChanged } from "./lookup-error.ts";

export interface DocumentFigures {
  figures: Figure[];
  missing: MissingFigure[];
}

/** A row as it is bound for writing: the metric, its figures, and why its own period has none. */
type FigureRow = [metric: string, printed: Omit<Figure, "metric">[], missing?: Omit<MissingFigure, "metric">];

export function toFigureRows({ figures, missing }: DocumentFigures): FigureRow[] {
  const rows = new Map<string, FigureRow>();
  const rowOf = (metric: string): FigureRow =>
    rows.get(metric) ?? (rows.set(metric, [metric, []]).get(metric) as FigureRow);
  for (const { metric, ...figure } of figures) rowOf(metric)[1].push(figure);
  for (const { metric, ...gap } of missing) rowOf(metric)[2] = gap;
  return [...rows.values()];
}

/** Writes the rows of the copy that an earlier statement of the same batch inserted. */
export function insertFigures(catalog: D1Database, rows: FigureRow[]): D1PreparedStatement {
  return catalog
    .prepare(
      `INSERT INTO figures (market, report_type, metric, copy, printed, missing)
       SELECT market, report_type, value ->> 0, copy, value -> 1, value -> 2 FROM documents, json_each(?)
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

/** These metrics of each document, or all that it has, by copy. Throws `CopyChanged` if a copy has gone. */
export async function readFigures(
  env: Env,
  documents: Pick<StoredDocument, "copy">[],
  metrics?: string[],
): Promise<Map<number, DocumentFigures>> {
  const rows = await (await openDatabase(env))
    .prepare(
      `SELECT document.copy, (
         SELECT json_group_array(json_array(figures.metric, json(printed), json(missing)))
         FROM json_each(coalesce(?2, document.metrics)) AS wanted CROSS JOIN figures ON figures.market = document.market
           AND figures.report_type = document.report_type AND figures.metric = wanted.value AND figures.copy = document.copy)
       FROM documents AS document WHERE document.copy IN (SELECT value FROM json_each(?1))`,
    )
    .bind(JSON.stringify(documents.map(({ copy }) => copy)), metrics ? JSON.stringify([...new Set(metrics)]) : null)
    .raw<[number, string]>();
  const found = new Map(rows.map(([copy, json]) => [copy, fromFigureRows(JSON.parse(json))]));
  if (documents.some(({ copy }) => !found.has(copy))) throw new CopyChanged();
  return found;
}

function fromFigureRows(rows: FigureRow[]): DocumentFigures {
  return {
    figures: rows.flatMap(([metric, printed]) => printed.map((figure) => ({ metric, ...figure }))),
    missing: rows.flatMap(([metric, , gap]) => (gap ? { metric, ...gap } : [])),
  };
}
