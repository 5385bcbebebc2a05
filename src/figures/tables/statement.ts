import { STATEMENT_KINDS, type StatementKind, type Table } from "../../core/table.ts";
import { statementsNamed } from "../../search/glossary/statement-names.ts";
import { termsOf } from "../../search/text/terms.ts";

/** The statement that `cash_flow`, "Consolidated Balance Sheets" or 合并利润表 names. */
export function statementNamed(text: string): StatementKind | undefined {
  const terms = termsOf(text);
  return STATEMENT_KINDS.find((kind) => termsOf(kind).join() === terms.join()) ?? statementsNamed(terms)[0];
}

function hasSameColumns(a: Table, b: Table): boolean {
  const shapeOf = ({ columns }: Table): string =>
    JSON.stringify(columns.map(({ periodEnd, months, unit, exponent }) => [periodEnd, months, unit, exponent]));
  const periods = new Set(a.columns.map(({ periodEnd, months }) => periodEnd && `${periodEnd} ${months}`));
  const hasOneColumnPerPeriod = periods.size === a.columns.length && !periods.has(undefined);
  return hasOneColumnPerPeriod && shapeOf(a) === shapeOf(b);
}

/** A statement printed in parts under the same periods, such as assets and then liabilities, becomes one table. */
export function mergeStatementParts(parts: Table[]): Table[] {
  const merged: Table[] = [];
  for (const part of parts) {
    const previous = merged.at(-1);
    if (!previous || !hasSameColumns(previous, part)) {
      merged.push(part);
      continue;
    }
    const rows = part.rows.map((row) => ({ ...row, parts: row.parts?.map((index) => index + previous.rows.length) }));
    merged[merged.length - 1] = { ...previous, lastPage: part.lastPage, rows: [...previous.rows, ...rows] };
  }
  return merged;
}
