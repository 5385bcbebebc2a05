/** Follows a table from one report into the next, by its rows, its heads and the figures that both print. */
import type { Table } from "../../core/table.ts";
import { labelKey } from "./labels.ts";
import { titleParts } from "./match-words.ts";
import type { SourcedTable } from "./model.ts";
import { columnsOf, isSamePeriod, measureKey } from "./periods.ts";
import { areRivalNotes, haveSameTitle, namesSameSibling } from "./siblings.ts";

/** The lowest weighted score at which a candidate is taken for the known table. */
const MIN_LIKENESS = 0.5;
const WEIGHTS = { rows: 0.4, title: 0.3, figures: 0.4, heads: 0.1, age: 0.05 };
/** When two tables are about as alike and no figure decides between them, neither is taken. */
const MIN_LEAD = 0.01;
/** Among many numbers, one or two agree by chance. */
const MIN_FIGURES_SHARED = 0.1;
/** Tables with no head in common must share this much of their figures. */
const MIN_FIGURES_WITHOUT_HEADS = 0.5;
/** How alike the titles must be when the figures disagree, and when there are none to compare. */
const SAME_TITLE = 0.8;
const SIMILAR_TITLE = 0.6;
/** A twin is the same table printed for another period in one report: this alike in heads and rows, and this near. */
const TWIN_LIKENESS = 0.7;
const MAX_TWIN_PAGES = 2;
/** A sibling is a table of one report for another segment or measure: this alike in rows and in heads. */
const SIBLING_LIKENESS = 0.6;
const YEAR_MS = 365.25 * 86_400_000;

/** Dice's coefficient: 1 for equal sets, and 0 for sets with nothing in common, even if both are empty. */
function similarity<Item>(a: Set<Item>, b: Set<Item>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

function labelsOf({ rows }: Table): Set<string> {
  return new Set(rows.flatMap(({ label, section }) => [labelKey(label), labelKey(section)]).filter(Boolean));
}

/** Pairs of letters, which suit both scripts. Numbers are left out, since years and note numbers change. */
function letterPairs(title: string): Set<string> {
  const letters = labelKey(title).replace(/\d/g, "");
  return new Set([...letters].slice(1).map((_, at) => letters.slice(at, at + 2)));
}

/** The tables of one note share most of a title, so its last part counts as much as the whole. */
function titleLikeness(a: string, b: string): number {
  const [lastOfA = "", lastOfB = ""] = [a, b].map((title) => titleParts(title).at(-1));
  return (similarity(letterPairs(a), letterPairs(b)) + similarity(letterPairs(lastOfA), letterPairs(lastOfB))) / 2;
}

/** Whether a table's title names one of the other's heads, as when "Net sales" moved from a head to a table of its own. */
function titleNamesHead({ table }: SourcedTable, other: SourcedTable): boolean {
  const title = measureKey(table.title);
  return columnsOf(other, 0).some(({ measure }) => measureKey(measure) !== "" && title.includes(measureKey(measure)));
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
function figuresOfSharedPeriods(table: Table, other: Table): Set<number> {
  const isShared = table.columns.map((column) => other.columns.some((one) => isSamePeriod(column, one)));
  const cells = table.rows.flatMap((row) => row.cells.filter((_, at) => isShared[at]));
  // Three digits, so that a report in millions still agrees with one in thousands.
  return new Set(
    cells.flatMap((cell) => (cell?.value && cell.value !== 100 ? Number(Math.abs(cell.value).toPrecision(3)) : [])),
  );
}

/** How many years before its report's own period a table ends. A report may print one table for each of two years. */
function ageOf({ table, source }: SourcedTable): number {
  const ends = table.columns.flatMap(({ periodEnd }) => (periodEnd ? Date.parse(periodEnd) : []));
  return Math.round((Date.parse(source.periodEnd ?? "") - Math.max(...ends)) / YEAR_MS);
}

const monthsOf = ({ columns }: Table): number | undefined => columns[0]?.months;

const sharesPeriod = (a: Table, b: Table): boolean =>
  a.columns.some((column) => b.columns.some((other) => isSamePeriod(column, other)));

/** The other tables of a report that have much the same rows and heads, for the same time. */
function siblingsOf(one: SourcedTable, ofReport: SourcedTable[]): Table[] {
  const { table } = one;
  const [labels, heads] = [labelsOf(table), headsOf(one)];
  const isUndated = ({ columns }: Table): boolean => !columns.some(({ periodEnd }) => periodEnd);
  const isSibling = ({ table: other }: SourcedTable): boolean =>
    (other.page !== table.page || other.rows[0]?.row !== table.rows[0]?.row) &&
    other.entity === table.entity &&
    (sharesPeriod(table, other) || (isUndated(table) && isUndated(other))) &&
    similarity(labels, labelsOf(other)) >= SIBLING_LIKENESS;
  return ofReport
    .filter((other) => isSibling(other) && similarity(heads, headsOf(other)) >= SIBLING_LIKENESS)
    .map((other) => other.table);
}

interface Likeness {
  score: number;
  sharesFigures: boolean;
}

/** `siblings` are those of the known table, and `beside` is the candidate's report. */
function likeness(
  known: SourcedTable,
  siblings: Table[],
  candidate: SourcedTable,
  beside: SourcedTable[],
): Likeness | undefined {
  const [a, b] = [known.table, candidate.table];
  const rows = similarity(labelsOf(a), labelsOf(b));
  if (rows === 0 || Boolean(a.entity) !== Boolean(b.entity)) return undefined;
  const title = titleLikeness(a.title, b.title);
  const knownHeads = headsOf(known);
  const heads = similarity(knownHeads, headsOf(candidate));
  const [mine, theirs] = [figuresOfSharedPeriods(a, b), figuresOfSharedPeriods(b, a)];
  const figures = similarity(mine, theirs) < MIN_FIGURES_SHARED ? 0 : similarity(mine, theirs);
  const isHeadInTitle = titleNamesHead(known, candidate) || titleNamesHead(candidate, known);
  if (heads === 0 && !isHeadInTitle && figures < MIN_FIGURES_WITHOUT_HEADS) return undefined;

  // With no figure in common, words must tell a restated table from another table with the same rows.
  const figuresDisagree = figures === 0 && mine.size > 0 && theirs.size > 0;
  const headsTell = isHeadInTitle || (heads === 1 && knownHeads.size > 2);
  if (figuresDisagree && title < SAME_TITLE) return undefined;
  if (figures === 0 && !(a.statements && a.statements[0] === b.statements?.[0])) {
    if (areRivalNotes(a, b)) return undefined;
    const rivals = siblingsOf(candidate, beside);
    if (!namesSameSibling(a, siblings, b) || !namesSameSibling(b, rivals, a)) return undefined;
    const siblingsTell = siblings.length > 0 && rivals.length > 0;
    if (title < SIMILAR_TITLE && !headsTell && !siblingsTell) return undefined;
  }

  const age = Number(ageOf(known) === ageOf(candidate) && monthsOf(a) === monthsOf(b));
  const score =
    WEIGHTS.rows * rows + WEIGHTS.title * title + WEIGHTS.figures * figures + WEIGHTS.heads * heads + WEIGHTS.age * age;
  return { score, sharesFigures: figures > 0 };
}

/** The candidate that is the known table in another report, if one clearly is. `beside` are from the known one's report. */
function followTable(
  known: SourcedTable,
  beside: SourcedTable[],
  candidates: SourcedTable[],
): SourcedTable | undefined {
  const siblings = siblingsOf(known, beside);
  const scored = candidates.flatMap((candidate) => {
    const alike = likeness(known, siblings, candidate, candidates);
    return alike ? { candidate, ...alike } : [];
  });
  const [best, second] = scored.sort((a, b) => b.score - a.score);
  if (!best || best.score < MIN_LIKENESS) return undefined;
  return best.sharesFigures || best.score - (second?.score ?? 0) >= MIN_LEAD ? best.candidate : undefined;
}

/**
 * The table in each report that has it. `candidates` has a list for each report, oldest first. The search moves
 * outwards from the anchor's report, and each step starts from the table just found, so gradual change is followed.
 */
export function followAcross(anchor: SourcedTable, anchorIndex: number, candidates: SourcedTable[][]): SourcedTable[] {
  const fromAnchor = (tables: SourcedTable[]): SourcedTable | undefined =>
    followTable(anchor, candidates[anchorIndex] ?? [], tables);
  const walk = (reports: SourcedTable[][]): SourcedTable[] => {
    const found: SourcedTable[] = [];
    let beside: SourcedTable[] = [];
    for (const tables of reports) {
      const last = found.at(-1);
      const next = (last && followTable(last, beside, tables)) ?? fromAnchor(tables);
      if (!next) continue;
      found.push(next);
      beside = tables;
    }
    return found;
  };
  return [
    ...walk(candidates.slice(0, anchorIndex).reverse()).reverse(),
    anchor,
    ...walk(candidates.slice(anchorIndex + 1)),
  ];
}

/** The joined tables, oldest first, that nothing but a reworded title ties to the next report's. */
export function matchedByWording(joined: SourcedTable[]): SourcedTable[] {
  return joined.filter(({ table, source }, at) => {
    const next = joined[at + 1];
    if (!next || next.source.id === source.id || table.statements) return false;
    return !sharesPeriod(table, next.table) && !haveSameTitle(table, next.table);
  });
}

/**
 * A table with a column for each segment is printed once for each year. This gives the table with its twins for the
 * report's other periods, oldest first. A period for which two tables fit is left out.
 */
export function withOtherPeriods(found: SourcedTable, ofReport: SourcedTable[]): SourcedTable[] {
  const { table } = found;
  const heads = headsOf(found);
  const isDated = ({ columns }: Table): boolean => columns.every(({ periodEnd }) => periodEnd);
  if (heads.size < 2 || !isDated(table)) return [found];

  const alike = ofReport.filter(
    (other) =>
      isDated(other.table) &&
      monthsOf(other.table) === monthsOf(table) &&
      other.table.entity === table.entity &&
      Math.abs(other.table.page - table.page) <= MAX_TWIN_PAGES &&
      similarity(headsOf(other), heads) >= TWIN_LIKENESS &&
      similarity(labelsOf(other.table), labelsOf(table)) >= TWIN_LIKENESS,
  );
  const twins = alike.filter(
    (twin) =>
      !sharesPeriod(twin.table, table) &&
      !alike.some((other) => other !== twin && sharesPeriod(other.table, twin.table)),
  );
  const endOf = ({ table: { columns } }: SourcedTable): string => columns[0]?.periodEnd ?? "";
  return [...twins, found].sort((a, b) => endOf(a).localeCompare(endOf(b)));
}
