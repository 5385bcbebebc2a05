import { HAN, hanLetters, latinLetters, squash, whole } from "../text.ts";
import type { TableLine } from "./table.ts";

/** What each kind of row is called. The first pattern to match a label's key names its role. */
export type Vocabulary<Role extends string> = Record<Role, RegExp>;

/** A row or a heading with its whole label, however many lines that takes. */
export interface LabelledLine<Role extends string> extends TableLine {
  key: string;
  role?: Role;
}

const isEnglish = (label: string): boolean => /[A-Za-z]{4}/.test(label) || !HAN.test(label);
const LONGEST_LABEL = 600;
const KEPT_IN_BRACKETS =
  /\((loss(?:es)?|profit|income|earnings|deficit|assets|liabilities|basic|diluted|亏损|溢利|盈利|利润|基本)\)/g;

/** A label's letters in one language, without numbering or brackets: "五、净利润（净亏损以“－”号填列）" is 净利润. */
export function keyOf(label: string): string {
  const bare = squash(label.slice(0, LONGEST_LABEL))
    .replace(KEPT_IN_BRACKETS, "$1")
    .replace(/\([^()]*\)/g, "")
    .replace(/\([^()]*(?:\)|$)/g, "");
  if (isEnglish(label))
    return latinLetters(bare.replace(/^(?:[ivx]+\.)?(?:less:|add:|including:)?/, "").replaceAll("&", "and"));
  const words = hanLetters(bare.replace(/^(?:[一二三四五六七八九十]+[、.])?(?:其中:|[加减]:)?/, ""));
  return words.replace(/(?:附注|注释)?[一二三四五六七八九十]{0,6}$/, "");
}

const ENDS_OPEN = /(?:\b(?:of|to|and|or|from|by|in|for|the|on|before|per|attributable)|[a-z)][,/]|\([^)]*)$/i;
const STARTS_MIDWAY = /^(?:\(?[a-z]|(?:ATTRIBUTABLE|Attributable|TO|OF|AND) .*[^:]$)/;
const english = (label: string): string =>
  label
    .replace(/[(（]\p{Script=Han}+[)）]|[^ -~‘’–—•－]/gu, "")
    .replace(/(?<= )[/:]+ *$/, "")
    .trim();

/** English shows where a label goes on: after "of" or "and", and wherever a line starts in lower case. */
function joinEnglish(lines: TableLine[]): TableLine[] {
  const joined: TableLine[] = [];
  for (const line of lines) {
    const last = joined.findLast(({ label, amounts }) => amounts || isEnglish(label));
    const [before, after] = [english(last?.label ?? ""), english(line.label)];
    const midway = /^[a-z]/.test(after) || (!last?.amounts && STARTS_MIDWAY.test(after));
    const goesOn = last?.amounts
      ? !line.amounts && (midway || ENDS_OPEN.test(before))
      : !before.endsWith(":") && (midway || ENDS_OPEN.test(before) || (line.amounts && !after));
    if (!last || !before || !goesOn || (!line.amounts && !after)) joined.push({ ...line });
    else Object.assign(last, line.amounts ? line : {}, { label: `${last.label} ${line.label}`.trim() });
  }
  return joined;
}

/** Lines to try around a row, as [before, after], longest first: half a Chinese label is often another whole one. */
const CHINESE_WRAPS = [
  [2, 2],
  [2, 1],
  [1, 2],
  [1, 1],
  [2, 0],
  [1, 0],
  [0, 2],
  [0, 1],
  [0, 0],
] as const;
const OPEN_BRACKET = /[(（][^)）]*$/;
export const BARE_TOTAL = whole("", "total", "合计", "小计", "总计", "总额");
const ENGLISH_WRAPS = [
  [0, 0],
  [1, 0],
] as const;

export function labelLines<Role extends string>(
  table: TableLine[],
  vocabulary: Vocabulary<Role>,
): LabelledLine<Role>[] {
  const roles = Object.keys(vocabulary) as Role[];
  const labelled = (line: TableLine, label: string): LabelledLine<Role> => {
    const key = keyOf(label);
    return { ...line, label, key, role: key ? roles.find((role) => vocabulary[role].test(key)) : undefined };
  };
  const inEnglish = table.filter(({ label }) => /[A-Za-z]{4}/.test(label)).length > table.length / 4;
  const lines = inEnglish ? joinEnglish(table) : table;
  const isWords = ({ label, amounts }: TableLine): boolean =>
    !amounts && label !== "" && isEnglish(label) === inEnglish;

  const standsAlone = (line: TableLine): boolean => labelled(line, line.label).role !== undefined;
  const isComplete = (line: TableLine): boolean => standsAlone(line) && !OPEN_BRACKET.test(line.label);

  const result: LabelledLine<Role>[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as TableLine;
    let row = labelled(line, line.label);
    for (const [before, after] of line.amounts ? (inEnglish ? ENGLISH_WRAPS : CHINESE_WRAPS) : []) {
      const [above, below] = [result.slice(result.length - before), lines.slice(at + 1, at + 1 + after)];
      const fits = above.length === before && below.length === after && [...above, ...below].every(isWords);
      // A subtotal without a label is not named by the heading that follows it.
      if (!fits || (!line.label && before === 0)) continue;
      if (
        below.some((next) => standsAlone(next) || /[:：]$/.test(next.label)) ||
        (!BARE_TOTAL.test(row.key) && above.some(isComplete))
      )
        continue;
      const joined = labelled(line, [...above, line, ...below].map(({ label }) => label).join(inEnglish ? " " : ""));
      if (!joined.role) continue;
      // A pattern for part of a label matches whatever is joined to it.
      if (row.role && vocabulary[joined.role].exec(joined.key)?.[0] !== joined.key) continue;
      row = joined;
      if (!inEnglish) result.length -= before;
      at += after;
      break;
    }
    result.push(row);
  }
  return result;
}
