import { HAN } from "../text.ts";
import type { TableLine } from "./table.ts";

/** A bilingual label is read in English. */
export const isEnglish = (label: string): boolean => /[A-Za-z]{4}/.test(label) || !HAN.test(label);

const ENDS_OPEN = /(?:\b(?:of|to|and|or|from|by|in|for|the|on|before|per|attributable)|[a-z)][,/]|\([^)]*)$/i;
const STARTS_MIDWAY = /^(?:\(?[a-z]|(?:ATTRIBUTABLE|Attributable|TO|OF|AND) .*[^:]$)/;
const english = (label: string): string =>
  label
    .replace(/[(（]\p{Script=Han}+[)）]|[^ -~‘’–—•－]/gu, "")
    .replace(/(?<= )[/:]+ *$/, "")
    .trim();

/** English shows where a label goes on: after "of" or "and", and wherever a line starts in lower case. */
export function joinEnglish(lines: TableLine[]): TableLine[] {
  const joined: TableLine[] = [];
  for (const line of lines) {
    const last = joined.findLast(({ label, amounts }) => amounts || isEnglish(label));
    const [before, after] = [english(last?.label ?? ""), english(line.label)];
    const midway = /^[a-z]/.test(after) || (!last?.amounts && STARTS_MIDWAY.test(after));
    const goesOn = last?.amounts
      ? !line.amounts && (midway || ENDS_OPEN.test(before))
      : !before.endsWith(":") && (midway || ENDS_OPEN.test(before) || (line.amounts && !after));
    if (!last || !before || !goesOn || (!line.amounts && !after)) joined.push({ ...line });
    else
      Object.assign(last, line.amounts ? line : {}, {
        label: `${last.label} ${line.label}`.trim(),
        text: `${last.text}\t${line.text}`,
      });
  }
  return joined;
}
