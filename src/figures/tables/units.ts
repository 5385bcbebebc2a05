/** A result states each unit once, on a column or a row, as a printed table does. */
import type { ResultRow, ResultTable, TableValue } from "./model.ts";

export interface StatedUnits {
  /** One a column. It wins over a row's. */
  columnUnits: (string | undefined)[];
  rows: { row: ResultRow; unit?: string; values: (number | null)[] }[];
}

/** The units of the cells that hold a value. A value with no unit counts, as `undefined`. */
function distinctUnits(values: (TableValue | null | undefined)[]): (string | undefined)[] {
  return [...new Set(values.flatMap((value) => (value ? [value.unit] : [])))];
}

/** A row whose units neither it nor the columns can state is given once for each unit, so that none is ever mixed. */
export function stateUnits({ columns, rows }: ResultTable): StatedUnits {
  const mixedRows = rows.filter(({ values }) => distinctUnits(values).length > 1);
  const columnUnits = columns.map((_, at) => {
    const units = distinctUnits(rows.map(({ values }) => values[at]));
    return mixedRows.length > 0 && units.length === 1 ? units[0] : undefined;
  });
  return {
    columnUnits,
    rows: rows.flatMap((row) => {
      const restated = [...row.restatements.values()].flatMap(({ first, last }) => [first.value, last.value]);
      const withoutColumnUnit = row.values.filter((_, at) => !columnUnits[at]);
      // A row that is blank as shown takes its unit from the first cell that another report printed differently.
      const own = distinctUnits(row.values.some(Boolean) ? withoutColumnUnit : restated.slice(0, 2));
      const units = own.length > 0 ? own : [undefined];
      return units.map((unit, index) => ({
        row,
        unit,
        values: row.values.map((value, at) => {
          const belongsHere = columnUnits[at] ? index === 0 : value?.unit === unit;
          return value && belongsHere ? value.value : null;
        }),
      }));
    }),
  };
}
