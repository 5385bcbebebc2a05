import type { Block } from "./blocks.ts";
import { classify, type ScannedLine } from "./scan.ts";

/** The widest gap that a tab leaves, and the width given to each column, in the units of a text file's layout. */
const TAB_WIDTH = 40;
const COLUMN_WIDTH = 100;
const LABEL_WIDTH = 1000;

const followsClosely = ({ phrases }: ScannedLine): boolean =>
  phrases.every(({ left }, at) => at === 0 || (left % 5 === 0 && left - (phrases[at - 1]?.right ?? 0) <= TAB_WIDTH));

/**
 * In text whose cells are parted by one tab or two spaces, a cell's position says nothing of its column. Full rows are
 * then set in columns by order. A short row's amounts could be in any column, so they are left out.
 */
export function alignByOrder(block: Block, decimalComma: boolean): Block {
  const rows = block.body.filter(({ amounts, words }) => amounts.length > 0 && words.length > 0);
  if (rows.length < 2 || !rows.every(followsClosely)) return block;
  const counts = rows.map(
    ({ amounts }) => amounts.filter(({ printed }, at) => at > 0 || !/^\d{1,2}$/.test(printed)).length,
  );
  const count = counts.toSorted((a, b) => a - b)[counts.length >> 1] ?? 0;
  const ends = rows.flatMap(({ amounts }, at) => (counts[at] === count ? amounts.slice(-1) : []));
  if (
    Math.min(...ends.slice(0, 200).map(({ right }) => right)) > Math.max(...ends.slice(0, 200).map(({ left }) => left))
  )
    return block;
  const align = (line: ScannedLine, isHead: boolean): ScannedLine => {
    const cells = isHead ? Math.min(count, line.phrases.length) : line.amounts.length >= count ? count : 0;
    const isShort = !isHead && cells === 0;
    const stub = isShort || !isHead ? line.words : line.phrases.slice(0, -cells);
    const share = count / Math.max(1, cells);
    const inColumns = (isShort ? [] : line.phrases.slice(-cells)).map((phrase, at) => {
      const left = LABEL_WIDTH + COLUMN_WIDTH * share * at;
      return { ...phrase, left, right: left + COLUMN_WIDTH * share - 20 };
    });
    return classify({ ...line, phrases: [...stub, ...inColumns] }, decimalComma);
  };
  // Heads that start at the margin were taken for a caption or a heading.
  const opening = [
    ...block.above.slice(-4),
    ...block.heads,
    ...block.body.slice(
      0,
      block.body.findIndex(({ amounts }) => amounts.length > 0),
    ),
  ];
  const heads = opening.filter(
    (line) => block.heads.includes(line) || (line.phrases.length >= Math.max(2, count) && !/[:：]/.test(line.text)),
  );
  return {
    above: block.above.filter((line) => !heads.includes(line)),
    heads: heads.map((line) => align(line, true)),
    body: block.body.filter((line) => !heads.includes(line)).map((line) => align(line, false)),
    below: [],
  };
}
