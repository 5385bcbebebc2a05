import type { StoredPage } from "../core/upload.ts";
import { chooseAnchors, type Sought } from "./anchors.ts";
import { Excerpt, passage, type Span, spanOf } from "./excerpt.ts";
import { type Line, readLines, Zone } from "./text/lines.ts";
import { continuesTable, endsTable, tableContext } from "./text/table-context.ts";
import { tokenCost } from "./text/token-cost.ts";

/** Tokens for one fragment. Five come to under 1,000 with their headers, and the first, which a model trusts, gets most. */
export function fragmentBudget(size: number, rank: number): number {
  const share = Math.max(32, Math.min(260, 265 / Math.sqrt(size)));
  return rank === 0 ? share * 1.7 : share;
}

/** The passages of a page that best show the keywords, as printed. A table row brings its column header and unit. */
export function cutFragment(
  { text, carried }: Pick<StoredPage, "text" | "carried">,
  sought: Sought,
  budget: number,
): string {
  if (!carried && text.length < budget * 5 && tokenCost(text) <= budget) return text;
  const lines = readLines(text);
  const excerpt = new Excerpt(text, budget);
  let showsCarried = false;

  const takeLine = (at: number, span: Span): boolean => {
    // A label may stand on the line above its figures.
    const isRow = lines[at]?.zone === Zone.row || lines[at + 1]?.figuresAt === 0;
    const needsCarried = isRow && carried !== "" && !showsCarried && continuesTable(lines, at);
    const context = isRow ? tableContext(lines, at).map((index) => spanOf(lines[index] as Line)) : [];
    if (!excerpt.take([span, ...context], needsCarried ? tokenCost(carried) + 2 : 0)) return false;
    showsCarried ||= needsCarried;
    return true;
  };

  const anchors = chooseAnchors(lines, sought, budget * 2);
  const shown: number[] = [];
  for (const { offset } of anchors.length > 0 ? anchors : [{ offset: 0 }]) {
    if (excerpt.covers(offset)) continue;
    const at = lines.findLastIndex((line) => line.offset <= offset);
    const line = lines[at] as Line;
    const span = passage(text, line, offset, budget * (line.zone === Zone.row || anchors.length < 2 ? 0.9 : 0.55));
    if (takeLine(at, span) || (shown.length === 0 && excerpt.take([span]))) shown.push(at);
  }

  // A sentence may have begun on the line before.
  for (const at of shown) {
    const [before, line] = [lines[at - 1], lines[at] as Line];
    const isCarriedOn = before?.zone === Zone.prose && line.zone !== Zone.heading && !/[.。:：]$/.test(before.text);
    if (isCarriedOn && excerpt.covers(line.offset) && tokenCost(before.text) < excerpt.left / 2)
      excerpt.take([spanOf(before)]);
  }

  // What is left goes to the text that follows each passage, as far as its table or section runs.
  const takeNext = (at: number): number[] => {
    const [line, next] = [lines[at] as Line, lines[at + 1]];
    if (!next || !excerpt.covers(Math.max(line.offset, next.offset - 2))) return [];
    const hasEnded = line.zone === Zone.row ? endsTable(next) : next.zone === Zone.heading && /[.。]$/.test(line.text);
    if (hasEnded) return [];
    if (takeLine(at + 1, spanOf(next))) return [at + 1];
    if (next.zone === Zone.prose && excerpt.left > 15)
      excerpt.take([passage(text, next, next.offset, excerpt.left - 3)]);
    return [];
  };
  for (let open = shown; open.length > 0; ) open = open.flatMap(takeNext);
  return showsCarried ? `${carried}\n${excerpt}` : `${excerpt}`;
}
