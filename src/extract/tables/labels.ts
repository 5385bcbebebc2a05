import { hanLetters, latinLetters, squash, whole } from "../text.ts";
import { isEnglish, joinEnglish } from "./english-wraps.ts";
import type { TableLine } from "./table.ts";

/** What each kind of row is called. The first pattern to match a label's key names its role. */
export type Vocabulary<Role extends string> = Record<Role, RegExp>;

/** A row or a heading with its whole label, however many lines that takes. */
export interface LabelledLine<Role extends string> extends TableLine {
  key: string;
  role?: Role;
}

const LONGEST_LABEL = 600;
const KEPT_IN_BRACKETS =
  /\((loss(?:es)?|profit|income|earnings|deficit|assets|liabilities|basic|diluted|亏损|溢利|盈利|利润|基本)\)/g;

/** A label's letters in one language, without numbering or brackets: "五、净利润（净亏损以“－”号填列）" is 净利润. */
function keyOf(label: string): string {
  const bare = squash(label.slice(0, LONGEST_LABEL))
    .replace(KEPT_IN_BRACKETS, "$1")
    .replace(/\([^()]*\)/g, "")
    .replace(/\([^()]*(?:\)|$)/g, "");
  if (isEnglish(label))
    return latinLetters(
      bare.replace(/^(?:[ivx]+\.)?(?:less:|add:|including:)?|notes?\d[\d,]*$/g, "").replaceAll("&", "and"),
    );
  const words = hanLetters(bare.replace(/^(?:[一二三四五六七八九十]+[、.])?(?:其中:|[加减]:)?/, ""));
  return words.replace(/(?:附注|注释)?[一二三四五六七八九十]{0,6}$/, "");
}

/** How many lines before and after a row may belong to its label. Chinese tries the longest first, since half a label is often another whole one. */
const CHINESE_WRAPS = [2, 1, 0].flatMap((before) => [2, 1, 0].map((after) => [before, after] as const));
const ENGLISH_WRAPS = [[1, 0] as const];
const OPEN_BRACKET = /[(（][^)）]*$/;
export const BARE_TOTAL = whole("", "total", "合计", "小计", "总计", "总额");

export function labelLines<Role extends string>(
  table: TableLine[],
  vocabulary: Vocabulary<Role>,
): LabelledLine<Role>[] {
  const roles = Object.keys(vocabulary) as Role[];
  const labelled = (line: TableLine): LabelledLine<Role> => {
    const key = keyOf(line.label);
    return { ...line, key, role: key ? roles.find((role) => vocabulary[role].test(key)) : undefined };
  };
  const inEnglish = table.filter(({ label }) => /[A-Za-z]{4}/.test(label)).length > table.length / 4;
  const lines = (inEnglish ? joinEnglish(table) : table).map(labelled);
  const isWords = ({ label, amounts }: TableLine): boolean =>
    !amounts && label !== "" && isEnglish(label) === inEnglish;

  function join(
    above: LabelledLine<Role>[],
    row: LabelledLine<Role>,
    below: LabelledLine<Role>[],
  ): LabelledLine<Role> | undefined {
    // A subtotal without a label is not named by the heading that follows it.
    if (![...above, ...below].every(isWords) || (!row.label && above.length === 0)) return undefined;
    if (below.some(({ role, label }) => role || /[:：]$/.test(label))) return undefined;
    if (!BARE_TOTAL.test(row.key) && above.some(({ role, label }) => role && !OPEN_BRACKET.test(label)))
      return undefined;
    const parts = [...above, row, ...below];
    const label = parts.map((part) => part.label).join(inEnglish ? " " : "");
    const joined = labelled({ ...row, label, text: parts.map(({ text }) => text).join("\t") });
    // A pattern for part of a label matches whatever is joined to it.
    const matched = joined.role && vocabulary[joined.role].exec(joined.key)?.[0];
    return (row.role ? matched === joined.key : matched) ? joined : undefined;
  }

  const result: LabelledLine<Role>[] = [];
  for (let at = 0; at < lines.length; at++) {
    let row = lines[at] as LabelledLine<Role>;
    const wraps = inEnglish ? (row.role ? [] : ENGLISH_WRAPS) : CHINESE_WRAPS;
    for (const [before, after] of row.amounts ? wraps : []) {
      if (before > result.length) continue;
      const joined = join(result.slice(result.length - before), row, lines.slice(at + 1, at + 1 + after));
      if (!joined) continue;
      row = joined;
      // An English line above may also head the rows that follow.
      if (!inEnglish) result.length -= before;
      at += after;
      break;
    }
    result.push(row);
  }
  return result;
}
