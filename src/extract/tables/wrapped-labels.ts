// Whether a line goes on with the label of the line above it.
import { HAN } from "../text.ts";
import { type Grid, pitchOf } from "./grid.ts";
import type { Amount } from "./numbers.ts";
import type { ScannedLine } from "./scan.ts";
import { BREAKDOWN_HEADING, NUMBERED, SENTENCE_END } from "./wording.ts";

/** An entry while its lines are gathered. A bilingual label keeps each language together. */
export interface Draft {
  line: ScannedLine;
  indent: number;
  cells?: (Amount | undefined)[];
  unitHeads?: string[];
  first: string;
  translation: string;
  /** Its last line, and where that line's words end. */
  last: ScannedLine;
  right: number;
  /** Its amounts came on a line of their own under the label, as they do between the lines of a centred one. */
  isOpen?: boolean;
  /** It has one line over its amounts and one under them, and a centred label has as many under as over. */
  isWhole?: boolean;
}

export const MAX_LABEL_LENGTH = 500;
/** Ends in a preposition, a comma or an open bracket. */
const ENDS_OPEN =
  /(?:\b(?:of|to|and|or|from|by|in|for|the|on|before|after|per|at|with|under|as|through|attributable|net of|other than)|[a-z\d)][,/;&-]|&|\([^)]*)$/i;
/** Capitals hide where a label goes on: "NET CASH USED IN INVESTING / ACTIVITIES". */
const ENDS_IN_ADJECTIVE =
  /\S \S+ (?:comprehensive|operating|investing|financing|ordinary|continuing|discontinued|and cash|total|(?<!(?:and|&) )other)$/i;
/** Starts in lower case, with "(Note 3)" or "(Restated)", or with "OF" among capitals. */
const STARTS_MIDWAY =
  /^(?:[a-z]|\((?![a-z]{1,4}\))[a-z]|\((?:Notes?|\$)|\([A-Z][a-z]+\)$|\$\d|(?:ATTRIBUTABLE|TO|OF|AND|FOR|FROM) .*[^:]$)/;
/** "Common stock, $0.01 par value:", whose amount stands beside the last of the lines that count its shares. */
const CLASS_OF_STOCK = /^(?:[\w-]+ ){0,4}(?:stock|shares)\b.*\bpar\b/i;
/** "Authorized shares - 5,000", "Issued and outstanding: none", "500 shares issued". */
const COUNTS_SHARES = /^(?:[\d,.]+ (?:million )?)?(?:shares )?(?:authori[sz]ed|issued|outstanding)\b/i;
const OPEN_BRACKET = /[(（][^)）]*$/;
const CLOSES_BRACKET = /^[^(（]*[)）]/;
const CHINESE_OPENING = /^(?:其中|[加减減])[:：]|^[-－–—]/;
/** The second half of 净额, 流量, 利润, 损益 or 合计. */
const CHINESE_STARTS_MIDWAY = /^(?:[额額量润潤益]|[净淨余餘][额額]$|\p{Script=Han}$)/u;
/** A label that ends so is whole, though a row left blank may follow it closely. */
const CHINESE_ENDS_WHOLE = /(?:[合小总]计|净额|的现金)$/;
const CHINESE_MAY_FOLLOW_CASH = /^(?:流|等价物|净|和|及|[(（])/;
const CHINESE_ENDS_OPEN = /(?:[的之及和与與或于於、，]|[应應][占佔])$/;

/** What the table's geometry says of wrapping. */
interface Measures {
  /** A label that reaches this far had no room for another word. */
  fullAt: number;
  /** The usual distance between two rows of one line each. */
  rowPitch: number;
  /** Under the first row, several lines have no amounts. They may be rows that were left blank. */
  hasBlankRows: boolean;
  /** Amounts stand on the first line of their label, and not on the middle or the last. */
  isTopAligned: boolean;
  /** Where the last column of amounts ends. */
  amountsEnd: number;
}

/** Whether words that end at `right` left no room for another Chinese character. */
const fillsLine = (right: number, size: number, fullAt: number): boolean => right + 1.4 * size > fullAt;

const remarkOf = ({ phrases }: ScannedLine, { amountsEnd }: Measures): string | undefined =>
  phrases.findLast(({ left }) => left > amountsEnd)?.text;

function goesOnInEnglish(above: Draft, below: Draft, { fullAt }: Measures): boolean {
  if (!above.cells && COUNTS_SHARES.test(below.first) && CLASS_OF_STOCK.test(above.first)) return true;
  if (above.first.endsWith(":")) return false;
  if (above.cells)
    return (
      (STARTS_MIDWAY.test(below.first) && !below.first.endsWith(":")) ||
      (ENDS_OPEN.test(above.first) && !/-$/.test(above.first))
    );
  if (STARTS_MIDWAY.test(below.first) && !/^[a-z]{1,2}[A-Z]/.test(below.first)) return true;
  if (/^[-–—•]/.test(below.first)) return false;
  if (ENDS_OPEN.test(above.first) || ENDS_IN_ADJECTIVE.test(above.first)) return true;
  // A heading in capitals does not go on in small letters, however long it is.
  if (!/[a-z]/.test(above.first) && /^[A-Z][a-z]/.test(below.first)) return false;
  // In HTML a cell is as wide as its column, whatever it holds.
  const { size } = above.last;
  const isSetToWidth = above.right - above.indent < above.first.length * size * 0.75;
  const nextWord = below.first.split(" ", 1)[0]?.length ?? 0;
  return (
    isSetToWidth &&
    above.first.length > 25 &&
    above.right + (nextWord + 1) * size * 0.5 > fullAt &&
    below.indent >= above.indent
  );
}

function goesOnInChinese(above: Draft, below: Draft, measures: Measures): boolean {
  const { fullAt, rowPitch, hasBlankRows, isTopAligned } = measures;
  if (OPEN_BRACKET.test(above.first) && CLOSES_BRACKET.test(below.first)) return true;
  if (BREAKDOWN_HEADING.test(below.first)) return false;
  if (/[:：]$/.test(above.first) || NUMBERED.test(below.first) || CHINESE_OPENING.test(below.first)) return false;
  if (
    OPEN_BRACKET.test(above.first) ||
    CHINESE_ENDS_OPEN.test(above.first) ||
    /^[(（].*填列|^[的及和]/.test(below.first)
  )
    return true;
  if (above.isOpen || CHINESE_STARTS_MIDWAY.test(below.first)) return true;
  if (above.cells && CHINESE_ENDS_WHOLE.test(above.first) && !CHINESE_MAY_FOLLOW_CASH.test(below.first)) return false;
  const { size, top, page } = above.last;
  const isFull = fillsLine(above.right, size, fullAt);
  // A remark that is still in mid-sentence holds its row open, however the lines are spaced.
  const [remark, nextRemark] = [above.last, below.line].map((line) => remarkOf(line, measures));
  if (isFull && remark && nextRemark && !SENTENCE_END.test(remark)) return true;
  // The first line of a label is its longest, and a full line after a row's amounts opens the next label.
  const opensNext =
    !isTopAligned && above.cells && fillsLine(below.right, size, fullAt) && below.line.top - top >= 0.9 * size;
  if (below.right > above.right + size || opensNext) return false;
  const distance = below.line.top - top;
  if (page === below.line.page && distance <= 1.45 * size && distance < rowPitch - 2 && above.right + 3 * size > fullAt)
    return true;
  // Where lines are spaced like rows, a full line with no amounts is a row only in a table that has other blank rows.
  if (isFull && !above.cells && below.cells && !hasBlankRows) return true;
  return isFull && (page !== below.line.page || distance <= Math.max(1.45 * size, rowPitch - 2));
}

const middleOf = ({ line }: Draft): number => line.top + line.size / 2;

/** Amounts with no label on their own line, between two lines of words that leave no room for a row. */
export function isCentredBetween(upper: Draft, amounts: Draft, lower: Draft): boolean {
  const isLabelOnly = (draft: Draft): boolean =>
    !draft.cells && !draft.unitHeads && draft.line.page === amounts.line.page;
  if (!amounts.cells || amounts.first || amounts.translation || !isLabelOnly(upper) || !isLabelOnly(lower))
    return false;
  const [top, middle, bottom] = [middleOf(upper), middleOf(amounts), middleOf(lower)];
  return top < middle && middle < bottom && bottom - top < 2 * upper.line.size;
}

export function goesOn(above: Draft, below: Draft, measures: Measures): boolean {
  if (below.unitHeads || above.first.length > MAX_LABEL_LENGTH) return false;
  const distance = below.line.page === above.last.page ? below.line.top - above.last.top : Infinity;
  if (above.isWhole && below.line.page === above.last.page) return false;
  const isHalfLine = distance < 0.9 * below.line.size;
  // Cells of several lines set a row's amounts at different heights.
  if (above.cells && below.cells) {
    const { cells } = above;
    return isHalfLine && (!above.first || !below.first) && below.cells.every((cell, at) => !cell || !cells[at]);
  }
  if (!below.first && !below.translation)
    return Boolean(below.cells) && Boolean(above.first) && (isHalfLine || !/[:：]$/.test(above.first));
  if (!above.first && !above.translation) return isHalfLine;
  // A line in one language only is the translation of its neighbour.
  if (!below.first) return true;
  if (!above.first) return true;
  if (isHalfLine && above.last === above.line && above.cells && above.line.words.length === 0) return true;
  return HAN.test(above.first) && HAN.test(above.first.slice(-6) + below.first)
    ? goesOnInChinese(above, below, measures)
    : goesOnInEnglish(above, below, measures);
}

export function measure(drafts: Draft[], grid: Grid): Measures {
  const pitches = drafts.flatMap(({ line, cells }, at) => {
    const above = drafts[at - 1];
    return cells && above?.cells && above.line.page === line.page ? [line.top - above.line.top] : [];
  });
  const cellLeft = (grid.columns[0]?.right ?? 0) - (grid.columns.length > 1 ? pitchOf(grid.columns) : 0);
  const longest = drafts.reduce((most, { right }) => (right < grid.labelEdge ? Math.max(most, right) : most), 0);
  const fullAt = Math.max(longest, Math.min(grid.labelEdge, cellLeft) - 8);
  const isFull = ({ right, line }: Draft): boolean => fillsLine(right, line.size, fullAt);
  const wrappedDownwards = drafts.filter((draft, at) => {
    const [above, below] = [drafts[at - 1], drafts[at + 1]];
    const opensLabel = !above || above.cells || !isFull(above);
    return draft.cells && isFull(draft) && opensLabel && below && !below.cells && !isFull(below);
  });
  const wrapsIntoAmounts = drafts.some((draft, at) => !draft.cells && isFull(draft) && drafts[at + 1]?.cells);
  return {
    fullAt,
    amountsEnd: grid.columns.at(-1)?.right ?? Infinity,
    isTopAligned: wrappedDownwards.length > 2 && !wrapsIntoAmounts,
    hasBlankRows: !drafts[0]?.cells || drafts.filter(({ cells }) => !cells).length > 1,
    rowPitch: pitches.sort((a, b) => a - b)[pitches.length >> 2] ?? 0,
  };
}
