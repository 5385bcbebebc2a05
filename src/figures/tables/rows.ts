/** Decides which rows of a later report continue which rows of the earlier ones. Rows that may differ stay apart. */
import type { PrintedValue } from "./model.ts";

/** A row as it is compared. */
export interface ComparedRow {
  label: string;
  section: string;
  /** Its value in each column that both reports print: null for a dash, undefined where the row is not printed. */
  overlap: (PrintedValue | null | undefined)[];
  /** By the key of a head. */
  units: Map<string, string | undefined>;
}

/** Fewer matching digits than this could be chance: many rows hold a 1 or a 25. */
const MIN_PROVING_DIGITS = 3;

function printedDigits({ value, exponent }: PrintedValue): string {
  return String(Number(Math.abs(value / 10 ** exponent).toPrecision(15)));
}

/** Equal, or equal once the finer is rounded, as when a report goes from thousands to millions. */
export function isSameValue(a: PrintedValue | null, b: PrintedValue | null): boolean {
  if (!a || !b) return (a?.value ?? 0) === (b?.value ?? 0);
  if (a.unit !== b.unit) return false;
  if (a.exponent === b.exponent) return a.value === b.value;
  const coarser = a.exponent > b.exponent ? a : b;
  const decimals = printedDigits(coarser).split(".")[1]?.length ?? 0;
  return Math.abs(a.value - b.value) <= 10 ** (coarser.exponent - decimals) / 2;
}

/** Whether every overlapping figure agrees, and in enough digits. "100%" proves nothing, so zeros at the end do not count. */
export function figuresProve(earlier: ComparedRow, later: ComparedRow): boolean {
  let digits = 0;
  for (const [index, value] of later.overlap.entries()) {
    const other = earlier.overlap[index];
    if (value === undefined || other === undefined) continue;
    if (!isSameValue(value, other)) return false;
    if (value)
      digits += printedDigits(value)
        .replace(".", "")
        .replace(/^0+|0+$/g, "").length;
  }
  return digits >= MIN_PROVING_DIGITS;
}

function unitsAgree(earlier: ComparedRow, later: ComparedRow): boolean {
  return [...later.units].every(([head, unit]) => !earlier.units.has(head) || earlier.units.get(head) === unit);
}

type Rule = (earlier: ComparedRow, later: ComparedRow) => boolean;

function groupBy(rows: ComparedRow[], keyOf: (row: ComparedRow) => string): Map<string, ComparedRow[]> {
  const groups = new Map<string, ComparedRow[]>();
  for (const row of rows) groups.set(keyOf(row), [...(groups.get(keyOf(row)) ?? []), row]);
  return groups;
}

/** For each later row, the earlier row that it continues. The strongest evidence is used first. */
export function matchRows<Row extends ComparedRow>(earlierRows: Row[], laterRows: Row[]): Map<Row, Row> {
  const matches = new Map<Row, Row>();
  const taken = new Set<Row>();

  /** Pairs two rows only when the rule leaves neither any other choice. */
  const pairBy = (rule: Rule): void => {
    const free = earlierRows.filter((row) => !taken.has(row));
    const choices = laterRows
      .filter((later) => !matches.has(later))
      .map((later) => ({ later, fits: free.filter((earlier) => rule(earlier, later) && unitsAgree(earlier, later)) }));
    for (const { later, fits } of choices) {
      const [earlier] = fits;
      if (!earlier || fits.length > 1 || choices.some((other) => other.later !== later && other.fits.includes(earlier)))
        continue;
      matches.set(later, earlier);
      taken.add(earlier);
    }
  };

  const sameLabel: Rule = (a, b) => a.label === b.label;
  const sameName: Rule = (a, b) => a.label === b.label && a.section === b.section;
  const nameOf = ({ section, label }: ComparedRow): string => `${section}>${label}`;
  const [earlierNames, laterNames] = [groupBy(earlierRows, nameOf), groupBy(laterRows, nameOf)];
  const [earlierLabels, laterLabels] = [
    groupBy(earlierRows, (row) => row.label),
    groupBy(laterRows, (row) => row.label),
  ];
  const isOnlyOne = (label: string): boolean =>
    label !== "" && earlierLabels.get(label)?.length === 1 && laterLabels.get(label)?.length === 1;

  pairBy((a, b) => sameName(a, b) && figuresProve(a, b));
  pairBy((a, b) => sameLabel(a, b) && figuresProve(a, b));
  pairBy(
    (a, b) =>
      sameName(a, b) && a.label !== "" && earlierNames.get(nameOf(a))?.length === laterNames.get(nameOf(b))?.length,
  );
  pairBy((a, b) => a.section === b.section && figuresProve(a, b));
  pairBy(figuresProve);

  // A heading was reworded if rows that are already matched went from the one to the other.
  const sectionMoves = new Set([...matches].map(([later, earlier]) => `${earlier.section}>${later.section}`));
  const inSameSection: Rule = (a, b) => a.section === b.section || sectionMoves.has(`${a.section}>${b.section}`);
  pairBy((a, b) => sameLabel(a, b) && a.label !== "" && inSameSection(a, b));
  pairBy((a, b) => sameLabel(a, b) && isOnlyOne(a.label) && (a.section === "" || b.section === ""));

  // Several rows of one name, such as "Other" or a total with no label, are told apart by the row above each.
  const above = new Map(
    [earlierRows, laterRows].flatMap((rows) => rows.map((row, at) => [row as ComparedRow, rows[at - 1]])),
  );
  pairBy((a, b) => {
    const laterAbove = above.get(b);
    return (
      sameName(a, b) && laterAbove !== undefined && matches.has(laterAbove) && matches.get(laterAbove) === above.get(a)
    );
  });
  return matches;
}
