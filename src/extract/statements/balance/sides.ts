import { agrees, sumOf } from "../arithmetic.ts";
import { BARE_TOTAL } from "../labels.ts";
import type { BalanceRole, BalanceRow } from "./vocabulary.ts";

const SIDES = ["currentAssets", "nonCurrentAssets", "currentLiabilities", "nonCurrentLiabilities"] as const;
type SideName = (typeof SIDES)[number];

export interface Side {
  /** Every row, subtotals included. */
  rows: BalanceRow[];
  /** The rows that it is the sum of: its total alone, where one is printed. */
  terms: BalanceRow[];
}
export type Sides = Record<SideName, Side>;

const isSide = (role?: BalanceRole): role is SideName => SIDES.some((side) => side === role);
/** Rows that are worked out from the sides, and belong to none. */
const RESULTS: (BalanceRole | undefined)[] = [
  "assets",
  "claims",
  "liabilities",
  "assetsLessCurrent",
  "netCurrent",
  "netAssets",
];
/** The headings and rows with which equity begins. */
const OPENS_EQUITY =
  /^(?!.*(?:liabilit|负债|invest|method|securit|instrument|投资|工具)).*(?:equity|deficit|capitalandreserves|权益|储备)/;
const SHARE_CAPITAL =
  /^(?:class[a-c])?(?:commonstock|preferredstock|ordinaryshares|sharecapital|issuedcapital|股本|实收资本)/;

/** IFRS sets these apart after a side's first subtotal, though they belong to it. */
const HELD_FOR_SALE = /heldforsale|持作出售|待售/;
const UNHEADED_AFTER: Partial<Record<SideName, SideName>> = {
  currentAssets: "nonCurrentAssets",
  currentLiabilities: "nonCurrentLiabilities",
};

/** A row called only "Long-term liabilities" may be no total, but the ones that have no line of their own. */
export const isSideTotal = ({ role, key, parts, isNamedByHeading, isHeading }: BalanceRow): boolean =>
  !isHeading && isSide(role) && (/total|合计|总/.test(key) || parts !== undefined || isNamedByHeading === true);

/** Replaces each run of rows by the subtotal that follows it. */
function termsOf(rows: BalanceRow[]): BalanceRow[] {
  const terms: BalanceRow[] = [];
  for (const row of rows) {
    const isTotal = isSideTotal(row) || BARE_TOTAL.test(row.key) || row.parts !== undefined;
    const from = isTotal ? terms.findIndex((_, at) => agrees(sumOf(terms.slice(at)), row.value, [row])) : -1;
    if (from >= 0 || isSideTotal(row)) terms.length = Math.max(0, from);
    terms.push(row);
  }
  return terms;
}

/**
 * Sorts a balance sheet's rows into current and non-current assets and liabilities. A heading opens a side, and a
 * total closes it and claims the rows above it that no heading did. A US sheet heads nothing after a current total:
 * those rows are the non-current ones. A bank's or an insurer's sheet has no sides.
 */
export function findSides(rows: BalanceRow[], assets: BalanceRow | undefined): Sides {
  const found: Record<SideName, BalanceRow[]> = {
    currentAssets: [],
    nonCurrentAssets: [],
    currentLiabilities: [],
    nonCurrentLiabilities: [],
  };
  let side: SideName | undefined;
  let unclaimed: BalanceRow[] = [];
  for (const [index, row] of rows.entries()) {
    const { role, key, isHeading } = row;
    const opensEquity = isHeading ? OPENS_EQUITY.test(key) : SHARE_CAPITAL.test(key);
    if (isHeading && isSide(role)) {
      // An older Hong Kong sheet lists its non-current assets first, under no heading.
      if (role === "currentAssets" && found.nonCurrentAssets.length === 0) found.nonCurrentAssets = unclaimed;
      [side, unclaimed] = [role, []];
    } else if (opensEquity || (!isHeading && (RESULTS.includes(role) || row.at === assets?.at || role === "equity"))) {
      [side, unclaimed] = [undefined, []];
    } else if (isSide(role) && isSideTotal(row)) {
      found[role].push(...unclaimed, row);
      unclaimed = [];
      const next = rows.slice(index + 1).find((other) => !other.isHeading || isSide(other.role));
      const goesOn = next && !next.isHeading && HELD_FOR_SALE.test(next.key) && !row.key.startsWith("total");
      side = goesOn ? role : UNHEADED_AFTER[role];
    } else if (!isHeading) (side ? found[side] : unclaimed).push(row);
  }
  return Object.fromEntries(SIDES.map((name) => [name, { rows: found[name], terms: termsOf(found[name]) }])) as Sides;
}
