import { type Unit, type UnitEvidence, unitsOfCells } from "./cell-units.ts";
import type { Conventions } from "./conventions.ts";

export interface TableUnits {
  columns: Unit[];
  rows: Unit[];
  /** The power of ten to multiply a cell by. A cell in another unit than its column or row gives it has none. */
  exponentOf(row: number, column: number): number | undefined;
}

const isSame = (a: Unit | undefined, b: Unit | undefined): boolean =>
  a?.unit === b?.unit && a?.exponent === b?.exponent;

function commonest(units: (Unit | undefined)[]): Unit | undefined {
  const tallies: { unit: Unit; count: number }[] = [];
  for (const unit of units) {
    const tally = unit && tallies.find((other) => isSame(other.unit, unit));
    if (tally) tally.count++;
    else if (unit) tallies.push({ unit, count: 1 });
  }
  return tallies.sort((a, b) => b.count - a.count)[0]?.unit;
}

/** Gives units to rows, and to the columns that measure something else than their rows do. */
export function readUnits(evidence: UnitEvidence, conventions: Conventions): TableUnits {
  const { cells, measures } = unitsOfCells(evidence, conventions);
  const byColumn = measures.map((measure, at) =>
    measure === "percent" ? { unit: "%" } : commonest(cells.map((row) => row[at])),
  );
  const usual = commonest(byColumn.filter((_, at) => !measures[at]));
  const isUsual = byColumn.map((unit, at) => !measures[at] && isSame(unit, usual));
  // A convenience translation is in another currency than the rest of its row.
  const differsFromItsRows = (at: number): boolean =>
    cells.some((row) => row[at] && row.some((other, index) => other && isUsual[index] && !isSame(other, row[at])));
  let standsApart = byColumn.map(
    (unit, at) => unit !== undefined && (measures[at] !== undefined || (!isUsual[at] && differsFromItsRows(at))),
  );
  // A column with no unit would take its rows', so then the other columns carry theirs.
  if (byColumn.some((unit, at) => standsApart[at] && !unit?.unit)) standsApart = byColumn.map(() => true);
  const columns = byColumn.map((unit, at) => (standsApart[at] ? (unit ?? {}) : {}));
  const rows = cells.map((row) => {
    const isAllDashes = !row.some(Boolean) && !standsApart.every(Boolean);
    return (isAllDashes ? usual : commonest(row.filter((_, at) => !standsApart[at]))) ?? {};
  });
  const exponentOf = (row: number, column: number): number | undefined => {
    const given = columns[column]?.unit ? columns[column] : rows[row];
    const own = cells[row]?.[column];
    if (!given?.unit) return 0;
    // One row may print "52 cents" beside "$1.04".
    return own?.unit === given.unit ? (own.exponent ?? 0) : undefined;
  };
  return { columns, rows, exponentOf };
}
