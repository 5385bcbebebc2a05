import { CELL_SEPARATOR } from "../../core/page.ts";
import type { StatementKind } from "../../core/table.ts";
import type { Line } from "../lines.ts";
import { squash } from "../text.ts";
import { closeTitleWords, parseTitle, type Scope } from "./title-wording.ts";

export interface Title {
  kind: StatementKind;
  scope: Scope;
  /** Names both profit or loss and other comprehensive income. */
  combined: boolean;
  text: string;
  /** Index of its first line among the report's lines. */
  at: number;
}

/** A quick test before the slow one. It allows for letter spacing: "S t a t e m e n t". */
const MAY_BE_TITLE = /s ?t ?a ?t ?e ?m|b ?a ?l ?a ?n ?c ?e ?s|consolidated|condensed|loss account|[表賬帳账]/i;
/** The words with which a title's second line begins. */
const WRAPS =
  /^(?:and|or|of|other|comprehensive|income|loss|statements?|balance|cash|flows?|financial|position|changes|equity|profit|stock|share|[及和]|其他|全面|收益)/i;

/** Some companies write their names in lower case, and a title may follow on the same line: "iFictive Inc. Balance Sheets". */
const OPENS_WITH_COMPANY = /^(?:\S+ ){1,4}(?:inc|corp|corporation|ltd|limited|plc|co)\b\.?\s+[A-Z]/i;

const MAX_LINES = 4;
const TOP_LINES = 3;

/** The texts that a title starting on this line could have, the longest first, each with the lines that it takes. */
function readings(lines: Line[], at: number): { text: string; length: number }[] {
  const run = [lines[at] as Line];
  for (const next of lines.slice(at + 1, at + MAX_LINES)) {
    if (next.page !== run[0]?.page || !WRAPS.test(next.text)) break;
    run.push(next);
  }
  return run.toReversed().flatMap((_, fewer) => {
    const [first, ...rest] = run.slice(0, run.length - fewer).map(({ text }) => text) as [string, ...string[]];
    // A running head or a page number may share the first line.
    const starts = first.includes(CELL_SEPARATOR) ? [first, ...first.split(CELL_SEPARATOR)] : [first];
    return starts.map((start) => ({
      text: [start, ...rest].join(" ").replace(/\s+/g, " ").trim(),
      length: 1 + rest.length,
    }));
  });
}

/** Every line that reads as a statement's title, wherever it stands: contents pages and notes have them too. */
export function findTitles(lines: Line[]): Title[] {
  const titles: Title[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const midSentence = line.index >= TOP_LINES && /^[a-z]/.test(line.text) && !OPENS_WITH_COMPANY.test(line.text);
    if (midSentence || line.text.length > 240 || !MAY_BE_TITLE.test(line.text)) continue;
    for (const { text, length } of readings(lines, at)) {
      const title = parseTitle(text);
      if (!title) continue;
      const combined = title.kind === "income_statement" && /comprehensive|全面|[及和与].*综合/.test(squash(text));
      const unnumbered = text.replace(/^[\d一二三四五六七八九十(（)）]+[、.．] ?/, "");
      titles.push({ ...title, combined, text: closeTitleWords(unnumbered), at });
      at += length - 1;
      break;
    }
  }
  return titles;
}
