/** Follows a table from one report into the next, by its rows, its heads and the figures that both print. */
import type { Table } from "../../core/table.ts";
import { labelKey } from "./labels.ts";
import type { SourcedTable } from "./model.ts";
import { columnsOf, isSamePeriod, measureKey } from "./periods.ts";

/** Segment sales and segment assets have the same rows, so rows alone never reach this. */
const MIN_LIKENESS = 0.5;
const WEIGHTS = { rows: 0.4, title: 0.3, figures: 0.4, heads: 0.1 };
/** When two tables are about as alike and no figure decides between them, neither is taken. */
const MIN_LEAD = 0.01;

/** Dice's coefficient: 1 for equal sets, and 0 for sets with nothing in common. */
function dice<Item>(a: Set<Item>, b: Set<Item>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

function labelsOf({ rows }: Table): Set<string> {
  return new Set(rows.flatMap(({ label, section }) => [labelKey(label), labelKey(section)]).filter(Boolean));
}

/** Pairs of letters, which suit both scripts. Numbers are left out, since years and note numbers change. */
function titlePairs({ title }: Table): Set<string> {
  const letters = labelKey(title).replace(/\d/g, "");
  return new Set([...letters].slice(1).map((_, at) => letters.slice(at, at + 2)));
}

function headsOf(sourced: SourcedTable): Set<string> {
  const kindOf = (periodEnd?: string, months?: number): string =>
    periodEnd ? (months ? "flow" : "balance") : "undated";
  return new Set(
    columnsOf(sourced, 0).map(
      ({ measure, periodEnd, months }) => `${kindOf(periodEnd, months)} ${measureKey(measure).replace(/\d/g, "")}`,
    ),
  );
}

/** The sizes of the table's numbers in the periods that the other prints too. */
function figuresShared(table: Table, other: Table): Set<number> {
  const isShared = table.columns.map((column) => other.columns.some((one) => isSamePeriod(column, one)));
  const cells = table.rows.flatMap((row) => row.cells.filter((_, at) => isShared[at]));
  // Three digits, so that a report in millions still agrees with one in thousands.
  return new Set(
    cells.flatMap((cell) => (cell?.value && cell.value !== 100 ? Number(Math.abs(cell.value).toPrecision(3)) : [])),
  );
}

function likeness(known: SourcedTable, candidate: SourcedTable): number {
  const [a, b] = [known.table, candidate.table];
  const rows = dice(labelsOf(a), labelsOf(b));
  if (rows === 0 || Boolean(a.entity) !== Boolean(b.entity)) return 0;
  const title = dice(titlePairs(a), titlePairs(b));
  const heads = dice(headsOf(known), headsOf(candidate));
  const [mine, theirs] = [figuresShared(a, b), figuresShared(b, a)];
  const figures = dice(mine, theirs);
  // With no figure in common, only the title can tell a restated table from another with the same rows.
  const isUnproven = figures === 0 && title < (mine.size > 0 && theirs.size > 0 ? 0.8 : 0.6);
  if (isUnproven && (a.title || b.title || mine.size > 0)) return 0;
  return WEIGHTS.rows * rows + WEIGHTS.title * title + WEIGHTS.figures * figures + WEIGHTS.heads * heads;
}

/** The candidate that is the known table in another report, if one clearly is. */
export function followTable(known: SourcedTable, candidates: SourcedTable[]): SourcedTable | undefined {
  const scored = candidates.map((candidate) => ({ candidate, score: likeness(known, candidate) }));
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  if (!best || best.score < MIN_LIKENESS) return undefined;
  const isProven = [...figuresShared(known.table, best.candidate.table)].some((figure) =>
    figuresShared(best.candidate.table, known.table).has(figure),
  );
  return isProven || best.score - (second?.score ?? 0) >= MIN_LEAD ? best.candidate : undefined;
}

/**
 * The table in each report that has it. `candidates` has a list for each report, oldest first. The search moves
 * outwards from the anchor's report, and each step starts from the table just found, so gradual change is followed.
 */
export function followAcross(anchor: SourcedTable, anchorIndex: number, candidates: SourcedTable[][]): SourcedTable[] {
  const walk = (reports: SourcedTable[][]): SourcedTable[] => {
    const found: SourcedTable[] = [];
    for (const tables of reports) {
      const next =
        followTable(found.at(-1) ?? anchor, tables) ?? (found.length > 0 ? followTable(anchor, tables) : undefined);
      if (next) found.push(next);
    }
    return found;
  };
  return [
    ...walk(candidates.slice(0, anchorIndex).reverse()).reverse(),
    anchor,
    ...walk(candidates.slice(anchorIndex + 1)),
  ];
}
