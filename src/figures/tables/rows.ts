/** Decides which rows of a later report continue which rows of the earlier ones. Rows that may differ stay apart. */
import type { TableValue } from "./model.ts";

/** A row as it is compared. */
export interface ComparedRow {
  label: string;
  section: string;
  /** Its value in each column that both reports print: null for a dash, undefined where the row is not printed. */
  overlap: (TableValue | null | undefined)[];
  /** By the key of a head. */
  units: Map<string, string | undefined>;
}

/** Fewer matching digits than this could be chance: many rows hold a 1 or a 25. */
const MIN_PROVING_DIGITS = 3;

function printedDigits({ value, exponent }: TableValue): string {
  const printed = Math.abs(value / 10 ** exponent);
  return String(Number.isInteger(printed) ? printed : Number(printed.toPrecision(15)));
}

/** Equal, or equal once the finer is rounded, as when a report goes from thousands to millions. */
export function isSameValue(a: TableValue | null, b: TableValue | null): boolean {
  if (!a || !b) return (a?.value ?? 0) === (b?.value ?? 0);
  if (a.unit !== b.unit) return false;
  if (a.exponent === b.exponent) return a.value === b.value;
  const coarser = a.exponent > b.exponent ? a : b;
  const decimals = printedDigits(coarser).split(".")[1]?.length ?? 0;
  return Math.abs(a.value - b.value) <= 10 ** (coarser.exponent - decimals) / 2;
}

/** How many digits the overlapping figures share, or 0 if any differs. "100%" proves little, so end zeros do not count. */
function agreeingDigits(earlier: ComparedRow, later: ComparedRow): number {
  let digits = 0;
  for (const [index, value] of later.overlap.entries()) {
    const other = earlier.overlap[index];
    if (value === undefined || other === undefined) continue;
    if (!isSameValue(value, other)) return 0;
    if (value)
      digits += printedDigits(value)
        .replace(".", "")
        .replace(/^0+|0+$/g, "").length;
  }
  return digits;
}

function unitsAgree(earlier: ComparedRow, later: ComparedRow): boolean {
  return [...later.units].every(([head, unit]) => !earlier.units.has(head) || earlier.units.get(head) === unit);
}

type Rule = (earlier: ComparedRow, later: ComparedRow) => boolean;
type KeyOf = (row: ComparedRow) => string;

const figuresProve: Rule = (earlier, later) => agreeingDigits(earlier, later) >= MIN_PROVING_DIGITS;

const byLabel: KeyOf = ({ label }) => label;
const bySection: KeyOf = ({ section }) => section;
const byName: KeyOf = ({ section, label }) => `${section}>${label}`;
const byWords: KeyOf = ({ label }) => label.replace(/[\d.]/g, "");
const anywhere: KeyOf = () => "";

function groupBy<Row extends ComparedRow>(rows: Row[], keyOf: KeyOf): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return groups;
}

/** For each later row, the earlier row that it continues. The strongest evidence is used first. */
export function matchRows<Row extends ComparedRow>(earlierRows: Row[], laterRows: Row[]): Map<Row, Row> {
  const matches = new Map<Row, Row>();
  const [freeEarlier, freeLater] = [new Set(earlierRows), new Set(laterRows)];

  /** Pairs two rows that have the same key and pass the rule, but only when neither has any other choice. */
  const pair = (keyOf: KeyOf, rule: Rule): void => {
    const groups = groupBy([...freeEarlier], keyOf);
    const choices = [...freeLater].map((later) => ({
      later,
      fits: (groups.get(keyOf(later)) ?? []).filter((earlier) => rule(earlier, later) && unitsAgree(earlier, later)),
    }));
    const claims = new Map<Row, number>();
    for (const { fits } of choices) for (const earlier of fits) claims.set(earlier, (claims.get(earlier) ?? 0) + 1);
    for (const { later, fits } of choices) {
      const [earlier] = fits;
      if (!earlier || fits.length > 1 || claims.get(earlier) !== 1) continue;
      matches.set(later, earlier);
      freeEarlier.delete(earlier);
      freeLater.delete(later);
    }
  };
  const isUnique = (rows: Row[], row: ComparedRow, keyOf: KeyOf): boolean =>
    row.label !== "" &&
    !rows.some((other) => other !== row && other.label === row.label && keyOf(other) === keyOf(row));
  const bothUnique =
    (keyOf: KeyOf): Rule =>
    (a, b) =>
      isUnique(earlierRows, a, keyOf) && isUnique(laterRows, b, keyOf);

  pair(byName, figuresProve);
  pair(byLabel, figuresProve);
  pair(byName, bothUnique(byName));
  pair(bySection, figuresProve);
  pair(anywhere, figuresProve);
  // "Common stock, 484 shares issued" changes its numbers each year. With the same words, fewer digits are proof.
  pair(byWords, (a, b) => a.label !== b.label && agreeingDigits(a, b) > 0);
  if (freeEarlier.size === 0 || freeLater.size === 0) return matches;

  // A heading was reworded if rows that are already matched went from the one to the other.
  const sectionMoves = new Set([...matches].map(([later, earlier]) => `${earlier.section}>${later.section}`));
  pair(byLabel, (a, b) => sectionMoves.has(`${a.section}>${b.section}`) && bothUnique(byName)(a, b));
  pair(byLabel, (a, b) => (a.section === "" || b.section === "") && bothUnique(byLabel)(a, b));

  // Several rows of one name, such as "Other" or a total with no label, are told apart by the row above each.
  const above = (rows: Row[], row: ComparedRow): Row | undefined => rows[rows.indexOf(row as Row) - 1];
  pair(byName, (a, b) => {
    const [earlierAbove, laterAbove] = [above(earlierRows, a), above(laterRows, b)];
    return earlierAbove !== undefined && laterAbove !== undefined && matches.get(laterAbove) === earlierAbove;
  });
  return matches;
}
