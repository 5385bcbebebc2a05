import { eachOccurrence, Place, readPageTerms } from "../index/page-terms.ts";
import { positionOf } from "../index/postings.ts";
import { type Line, readLines, Zone } from "../text/lines.ts";
import { reachFrom, tokenCost } from "../text/token-cost.ts";
import { type Keyword, termsNeeded } from "./keyword.ts";
import { findKeyword, type TermIndex } from "./mentions.ts";
import { tableContext } from "./table-context.ts";

const GAP = "...";

/** A stretch of the page's text. */
type Span = [start: number, end: number];

interface Anchor {
  keyword: number;
  offset: number;
  weight: number;
}

/** Tokens for one fragment. Five come to under 1,000 with their headers, and the first, which a model trusts, gets most. */
export function fragmentBudget(size: number, rank: number): number {
  const share = Math.max(32, Math.min(260, 265 / Math.sqrt(size)));
  return rank === 0 ? share * 1.7 : share;
}

function findAnchors(lines: Line[], keywords: Keyword[], rarities: number[]): Anchor[] {
  const page = readPageTerms(lines);
  const index: TermIndex = new Map(termsNeeded(keywords).map((term) => [term, []]));
  eachOccurrence(page, (term, position, place) => index.get(term)?.push(position * Place.range + place));
  return keywords.flatMap((keyword, at) => {
    const { mentions, readings } = findKeyword(index, keyword);
    const anchor = (position: number, weight: number): Anchor => ({
      keyword: at,
      offset: page.offsets[position] ?? 0,
      weight: weight * (rarities[at] ?? 1),
    });
    if (mentions.length === 0) {
      const words = readings.find((parts) => parts.every((postings) => postings.length > 0)) ?? [];
      return words.flatMap((postings) => postings.map((posting) => anchor(positionOf(posting), 0.2 / postings.length)));
    }
    return mentions.map(({ position, place, kind }) => {
      const zone = place & Place.zoneMask;
      const whole = place & Place.opens && place & Place.closes ? 0.4 : 0;
      return anchor(
        position,
        (kind === "near" ? 0.6 : 1) * (1 + whole + (zone === Zone.row ? 0.3 : zone === Zone.heading ? 0.2 : 0)),
      );
    });
  });
}

/** Each keyword's best anchor, best first, preferring those with other keywords around them. */
function chooseAnchors(anchors: Anchor[], reach: number): Anchor[] {
  const best = new Map<number, { anchor: Anchor; value: number }>();
  anchors.sort((a, b) => a.offset - b.offset);
  anchors.forEach((anchor, at) => {
    const around = anchors
      .slice(Math.max(0, at - 8), at + 9)
      .filter((other) => other.keyword !== anchor.keyword && Math.abs(other.offset - anchor.offset) < reach);
    const value = anchor.weight * (1 + 0.3 * new Set(around.map(({ keyword }) => keyword)).size);
    if (value > (best.get(anchor.keyword)?.value ?? 0)) best.set(anchor.keyword, { anchor, value });
  });
  return [...best.values()].sort((a, b) => b.value - a.value).map(({ anchor }) => anchor);
}

/** Moves a cut so that it splits no word or number, since half a figure reads as another figure. */
function cleanCut(text: string, at: number, step: 1 | -1, limit: number): number {
  let cut = at;
  while (
    cut !== limit &&
    /^[\w.,%$()\-−’'\ud800-\udbff][\w.,%$()\-−’'\udc00-\udfff]$/.test(text.slice(cut - 1, cut + 1))
  )
    cut += step;
  return cut;
}

const spanOf = ({ offset, text }: Line): Span => [offset, offset + text.length];

/** The passage round an offset: its line when that fits, and else the part of the line that does. */
function passage(text: string, line: Line, offset: number, budget: number): Span {
  const [lineStart, lineEnd] = spanOf(line);
  if (tokenCost(line.text) <= budget) return [lineStart, lineEnd];
  const start = cleanCut(text, Math.max(lineStart, reachFrom(text, offset, -1, budget / 4)), 1, offset);
  const end = Math.min(lineEnd, reachFrom(text, start, 1, budget));
  const cut = cleanCut(text, end, -1, start);
  return [start, cut > start ? cut : end];
}

function render(text: string, spans: Span[]): string {
  let shown = "";
  let reached = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (end <= reached) continue;
    const isJoined = start <= reached + 1;
    if (!isJoined) shown += shown && text[start - 1] === "\n" ? `\n${GAP}\n` : GAP;
    shown += text.slice(isJoined ? reached : start, end);
    reached = end;
  }
  return reached < text.trimEnd().length ? `${shown}${text[reached] === "\n" ? "\n" : ""}${GAP}` : shown;
}

/** The passages of a page that best show the keywords, as printed. A table row brings its column header and unit. */
export function cutFragment(text: string, keywords: Keyword[], rarities: number[], budget: number): string {
  if (text.length < budget * 5 && tokenCost(text) <= budget) return text;
  const lines = readLines(text);
  const spans: Span[] = [];
  let left = budget;
  const covers = (offset: number): boolean => spans.some(([start, end]) => start <= offset && offset < end);
  const take = (wanted: Span[], force = false): boolean => {
    const fresh = wanted.filter(([start]) => !covers(start));
    const cost = fresh.reduce((sum, [start, end]) => sum + tokenCost(text.slice(start, end)) + 2, 0);
    if (cost > left && !force) return false;
    left -= cost;
    spans.push(...fresh);
    return true;
  };

  const anchors = chooseAnchors(findAnchors(lines, keywords, rarities), budget * 2);
  const shownLines: number[] = [];
  for (const { offset } of anchors.length > 0 ? anchors : [{ offset: 0 }]) {
    if (covers(offset)) continue;
    const at = lines.findLastIndex((line) => line.offset <= offset);
    const line = lines[at] as Line;
    const isFirst = spans.length === 0;
    const isRow = line.zone === Zone.row || lines[at + 1]?.text.slice(0, lines[at + 1]?.figuresAt).trim() === "";
    const own = passage(text, line, offset, isRow || anchors.length < 2 ? budget * 0.9 : budget * 0.55);
    const context = isRow ? tableContext(lines, at).map((index) => spanOf(lines[index] as Line)) : [];
    if (!take([own, ...context])) {
      if (!isFirst) continue;
      take([own], true);
      for (const span of context.reverse()) take([span]);
    }
    shownLines.push(at);
  }

  // What is left goes to the text that follows each passage, where a heading's or a sentence's substance is.
  for (let open = shownLines; open.length > 0; ) {
    open = open.flatMap((at) => {
      const next = lines[at + 1];
      if (!next || !covers(Math.max(lines[at]?.offset ?? 0, next.offset - 2))) return [];
      const context =
        next.zone === Zone.row ? tableContext(lines, at + 1).map((index) => spanOf(lines[index] as Line)) : [];
      if (take([spanOf(next), ...context])) return [at + 1];
      if (next.zone === Zone.prose && left > 15) take([passage(text, next, next.offset, left - 3)]);
      return [];
    });
  }
  for (const at of shownLines)
    if (at > 0 && covers(lines[at]?.offset ?? 0) && lines[at - 1]?.zone !== Zone.row)
      take([spanOf(lines[at - 1] as Line)]);
  return render(text, spans).toWellFormed();
}
