import { HAN } from "../text.ts";
import type { Grid } from "./grid.ts";
import { isUnitHead } from "./line-kinds.ts";
import type { Amount } from "./numbers.ts";
import { isNoteOrSign, type ScannedLine } from "./scan.ts";
import { joinLines } from "./wording.ts";
import { type Draft, goesOn, isCentredBetween, MAX_LABEL_LENGTH, measure } from "./wrapped-labels.ts";

/** A row or a heading with its whole label, however many lines that takes. */
export interface Entry {
  /** The line that holds the amounts, or a heading's first. */
  line: ScannedLine;
  label: string;
  /** Where the label starts. */
  indent: number;
  cells?: (Amount | undefined)[];
  /** What a line among the rows prints over the columns: "HK cents". */
  unitHeads?: string[];
}

const DOT_LEADER = /(?<![ .])(?: ?\.){3,} ?$/;
const SPACE_IN_CHINESE = /(?<=\p{Script=Han}) (?=\p{Script=Han})/gu;

function draftOf(line: ScannedLine, grid: Grid, isBilingual: boolean): Draft {
  const cells = grid.cells.get(line);
  const edge = grid.columns[0]?.left ?? 0;
  const inStub = line.words.filter(
    (phrase, at) => cells || (!(isUnitHead(phrase) && phrase.right > edge) && phrase.left < edge - (at === 0 ? 0 : 10)),
  );
  const words = inStub.filter((phrase, at) => !(isNoteOrSign(phrase.text) && (at > 0 || phrase.left > edge / 2)));
  // A dollar sign beside a label belongs to an amount that is set a little lower.
  const unitHeads = line.words
    .filter((phrase) => !inStub.includes(phrase) && isUnitHead(phrase) && !(phrase.text === "$" && words.length > 0))
    .map(({ text }) => text);
  const text = words.map((phrase) => phrase.text.replace(DOT_LEADER, "").replace(SPACE_IN_CHINESE, "")).join(" ");
  const cut = isBilingual ? text.search(/(?:(?<= |^)[-－–—(（]? ?[\d]*)?\p{Script=Han}/u) : -1;
  const isChineseFirst = cut === 0 && / [-–(]? ?[A-Za-z]{2}[^\p{Script=Han}]{3,}$/u.exec(text);
  const [first, translation] = isChineseFirst
    ? [text.slice(isChineseFirst.index + 1), text.slice(0, isChineseFirst.index)]
    : cut < 0
      ? [text, ""]
      : [text.slice(0, cut).trim(), text.slice(cut)];
  return {
    line,
    cells,
    first,
    translation,
    last: line,
    indent: words[0]?.left ?? Number.NaN,
    right: words[0]?.right ?? 0,
    unitHeads: unitHeads.length > 0 ? unitHeads : undefined,
  };
}

/** "cents" may be printed under an amount a share as well as over it. */
const endsInCents = (row: Draft, { unitHeads = [] }: Draft): boolean =>
  /per share|每股|basic|diluted|基本/i.test(row.first + row.translation) &&
  unitHeads.some((text) => /cent|[fs]en|[仙分]/i.test(text));

function append(above: Draft, draft: Draft): void {
  above.first = joinLines([above.first, draft.first]);
  above.translation = joinLines([above.translation, draft.translation]);
  if (Number.isNaN(above.indent)) above.indent = draft.indent;
  if (draft.first) [above.last, above.right] = [draft.line, draft.right];
  above.isOpen = Boolean(draft.cells) && !draft.first && !above.cells;
  if (draft.cells && !above.cells) above.line = draft.line;
  if (draft.cells) above.cells = draft.cells.map((cell, at) => cell ?? above.cells?.[at]);
}

/** Joins the lines around amounts that stand between them. This goes first, or a neighbouring row may claim one. */
function withCentredLabels(drafts: Draft[]): Draft[] {
  const joined: Draft[] = [];
  for (const draft of drafts) {
    const [upper, amounts] = [joined.at(-2), joined.at(-1)];
    if (upper && amounts && isCentredBetween(upper, amounts, draft)) {
      joined.pop();
      append(upper, amounts);
      append(upper, draft);
      upper.isWhole = true;
    } else joined.push(draft);
  }
  return joined;
}

/** Joins the lines of wrapped labels. `below` are the lines after the last row, kept only where they end its label. */
export function readEntries(body: ScannedLine[], below: ScannedLine[], grid: Grid): Entry[] {
  const count = (pattern: RegExp): number =>
    body.filter(({ words }) => words.some(({ text }) => pattern.test(text))).length;
  const isBilingual = count(/[A-Za-z]{3} [A-Za-z]{2}|[a-z]{5}/) >= body.length / 3 && count(HAN) >= body.length / 4;
  const afterTable = below.findIndex((line, at) => {
    const reachesColumns = line.phrases.some((phrase) => phrase.right >= grid.labelEdge + 5 && !isUnitHead(phrase));
    return reachesColumns || line.top - ((below[at - 1] ?? body.at(-1))?.top ?? 0) > 1.7 * line.size;
  });
  const tail = below.slice(0, afterTable < 0 ? undefined : afterTable);
  const drafts = withCentredLabels([...body, ...tail].map((line) => draftOf(line, grid, isBilingual)));
  const measures = measure(
    drafts.filter(({ line }) => !tail.includes(line)),
    grid,
  );
  const joined: Draft[] = [];
  let hasUnitLine = false;
  for (const draft of drafts) {
    if (!draft.cells && !draft.first && !draft.translation && !draft.unitHeads) continue;
    const above = joined.at(-1);
    if (above?.cells && draft.unitHeads && !draft.first && !hasUnitLine && endsInCents(above, draft))
      above.unitHeads = draft.unitHeads;
    else if (draft.unitHeads) hasUnitLine = true;
    if (!above || !goesOn(above, draft, measures)) joined.push(draft);
    else append(above, draft);
  }
  return joined.map(({ line, first, translation, indent, cells, unitHeads }) => ({
    line,
    indent,
    cells,
    unitHeads,
    label: `${first} ${translation}`.trim().slice(0, MAX_LABEL_LENGTH).toWellFormed(),
  }));
}
