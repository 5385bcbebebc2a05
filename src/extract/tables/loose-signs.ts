// Justified text can set a minus sign so far from its digits that it looks like a column of dashes.
import { centreOf, type Span } from "../lines.ts";
import type { Amount } from "./numbers.ts";
import type { ScannedLine } from "./scan.ts";

/** Amounts that stand under one another, by row. */
export interface Stack extends Span {
  amounts: Map<ScannedLine, Amount>;
}

/** In font sizes. */
const MAX_GAP = 0.7;
/** In points. A head further left of the dashes than this is the stub's. */
const MAX_HEAD_DISTANCE = 80;

/** Whether a hyphen leans on the amount after it. The dash of a range stands as near to the number before. */
function leansOn(hyphen: Amount, amount: Amount | undefined, { phrases, size }: ScannedLine): boolean {
  if (hyphen.printed !== "-" || !amount || !/^\d/.test(amount.printed)) return false;
  const before = phrases.findLast(({ right }) => right <= hyphen.left);
  return amount.left - hyphen.right <= MAX_GAP * size && hyphen.left - (before?.right ?? 0) > 2 * MAX_GAP * size;
}

/** A column of nils has a head of its own, or else a dash in every row. */
function isSigns(hyphens: Stack, next: Stack, leftEdge: number, heads: ScannedLine[]): boolean {
  if (![...hyphens.amounts].every(([row, hyphen]) => leansOn(hyphen, next.amounts.get(row), row))) return false;
  const hasTwoHeads = heads.some(
    ({ phrases }) => phrases.filter((head) => centreOf(head) > leftEdge && centreOf(head) < next.right).length > 1,
  );
  return !hasTwoHeads && hyphens.amounts.size < next.amounts.size;
}

/** The stacks of amounts, left to right, with each stack of loose minus signs joined to the amounts after it. */
export function joinLooseSigns(stacks: Stack[], heads: ScannedLine[]): Stack[] {
  return stacks.filter((stack, at) => {
    const next = stacks[at + 1];
    const leftEdge = stacks[at - 1]?.right ?? stack.left - MAX_HEAD_DISTANCE;
    if (!next || !isSigns(stack, next, leftEdge, heads)) return true;
    for (const row of stack.amounts.keys()) {
      const amount = next.amounts.get(row) as Amount;
      next.amounts.set(row, { ...amount, decimal: `-${amount.decimal}` });
    }
    return false;
  });
}
