/** A table as the model reads it. */
import type { Dataset } from "../../../charts/model.ts";
import type { CellRestatement, Printing, ResultTable, SourcedTable } from "../../../figures/tables/model.ts";
import { stateUnits } from "../../../figures/tables/units.ts";

export const ROWS_PER_REPLY = 200;
const RESTATEMENTS_PER_REPLY = 60;
const SERIES_NAMED = 8;

function listPrinting({ value, source, page, hasRow }: Printing): object {
  return { value: value?.value ?? null, reportType: source.name, page, rowPrinted: hasRow ? undefined : false };
}

export function listTable(table: ResultTable, offset: number, isJoined: boolean): object {
  const { table: latest, source } = table.printed.at(-1) as SourcedTable;
  const { columnUnits, rows } = stateUnits(table);
  const shown = rows.slice(offset, offset + ROWS_PER_REPLY);
  const end = offset + shown.length;
  const changes = [...new Set(shown.map(({ row }) => row))].flatMap((row) =>
    [...row.restatements].map(([column, { first, last }]) => ({ row, column, first, last })),
  );
  // A changed figure matters more than a row that one of the two reports does not print.
  const isRegrouped = ({ first, last }: CellRestatement): boolean => !first.hasRow || !last.hasRow;
  const restatements = changes
    .sort((a, b) => Number(isRegrouped(a)) - Number(isRegrouped(b)))
    .map(({ row: { label, section }, column, first, last }) => ({
      label,
      section,
      column,
      periodEnd: table.columns[column]?.periodEnd,
      first: listPrinting(first),
      restated: listPrinting(last),
    }));
  const more = [
    end < rows.length &&
      `Rows ${offset + 1} to ${end} of ${rows.length}. For more, repeat the call with offset ${end}.`,
    restatements.length > RESTATEMENTS_PER_REPLY &&
      `${RESTATEMENTS_PER_REPLY} of ${restatements.length} restatements are listed. Name 'rows' for the others; the url marks them all.`,
  ].filter(Boolean);
  return {
    title: latest.title,
    reportType: source.name,
    page: latest.page,
    lastPage: latest.lastPage > latest.page ? latest.lastPage : undefined,
    entity: latest.entity,
    columns: table.columns.map(({ head, periodEnd, months, source, page }, at) => ({
      head,
      periodEnd,
      months,
      unit: columnUnits[at],
      ...(isJoined && { reportType: source.name, page }),
    })),
    rows: shown.map(({ row: { label, section, formerLabels }, unit, values }) => ({
      label,
      section,
      formerLabels: formerLabels.length > 0 ? formerLabels : undefined,
      unit,
      values,
    })),
    restatements: isJoined ? restatements.slice(0, RESTATEMENTS_PER_REPLY) : undefined,
    ...(shown.length < rows.length && { rowCount: rows.length, nextOffset: end < rows.length ? end : undefined }),
    more: more.length > 0 ? more.join(" ") : undefined,
  };
}

/** Says what a chart of the bare data_id leaves out, and how to get it. */
export function chartAdvice({ series }: Dataset): string | undefined {
  const drawn = series.filter(({ isAside }) => !isAside).map(({ name }) => name);
  const aside = series.find(({ isAside }) => isAside);
  if (!aside) return undefined;
  const which = drawn.length <= SERIES_NAMED ? JSON.stringify(drawn) : `${drawn.length} of its ${series.length} series`;
  return `The data_id alone draws ${which}. Pick any with series_names, such as ${JSON.stringify(aside.name)}.`;
}
