import type { Block } from "./blocks.ts";
import { isUnmistakable, parseNumber } from "./numbers.ts";
import { classify, isNoteOrSign, type ScannedLine } from "./scan.ts";

const MIN_ROWS = 2;

/** Where a second label starts on a line that reads: label, amounts, label, amounts. */
function secondLabelAt({ phrases, amounts, words }: ScannedLine): number | undefined {
  const [first] = amounts;
  if (!first || words.length === 0 || amounts.length < 2 || phrases.length <= words.length + amounts.length)
    return undefined;
  const label = phrases.find(
    ({ text, left }) => left > first.left && /\p{L}{2}/u.test(text) && !parseNumber(text) && !isNoteOrSign(text),
  );
  return label && amounts.some((amount) => amount.left > label.left && isUnmistakable(amount)) ? label.left : undefined;
}

/**
 * Parts two tables that stand side by side, such as assets beside liabilities. A column of remarks also has amounts on
 * both sides, so the heads of the left table must be printed again over the right one.
 */
export function splitSideBySide(block: Block, decimalComma: boolean): Block[] {
  const starts = block.body.flatMap((line) => secondLabelAt(line) ?? []).sort((a, b) => a - b);
  if (starts.length < MIN_ROWS) return [block];
  const leftEnd = Math.max(
    ...block.body
      .slice(0, 200)
      .flatMap(({ amounts }) =>
        amounts.filter(({ right }) => right <= (starts[0] as number)).map(({ right }) => right),
      ),
  );
  const edge = Math.max(leftEnd, (starts[0] as number) - 40) - 1;
  const half = (lines: ScannedLine[], isRight: boolean): ScannedLine[] =>
    lines.flatMap((line) => {
      const phrases = line.phrases.filter(({ left }) => left >= edge === isRight);
      return phrases.length > 0
        ? classify({ ...line, phrases, text: phrases.map(({ text }) => text).join("\t") }, decimalComma)
        : [];
    });
  const [left, right] = [false, true].map(
    (isRight): Block => ({
      above: block.above,
      heads: half(block.heads, isRight),
      body: half(block.body, isRight),
      below: half(block.below, isRight),
    }),
  ) as [Block, Block];
  const lastHeads = ({ heads }: Block): string => heads.map(({ phrases }) => phrases.at(-1)?.text).join();
  const hasOwnLabels = right.body.filter(({ words, amounts }) => words.length > 0 && amounts.length > 0);
  const isVaried = new Set(hasOwnLabels.map(({ words }) => words[0]?.text)).size > 0.7 * hasOwnLabels.length;
  return left.heads.length > 0 && lastHeads(left) === lastHeads(right) && isVaried ? [left, right] : [block];
}
