import type { Line } from "./text/lines.ts";
import { reachFrom, tokenCost } from "./text/token-cost.ts";

const GAP = "...";

/** A stretch of the page's text. */
export type Span = [start: number, end: number];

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

export const spanOf = ({ offset, text }: Line): Span => [offset, offset + text.length];

/** The passage round an offset: its line when that fits, and else the part of the line that does. */
export function passage(text: string, line: Line, offset: number, budget: number): Span {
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

/** Stretches of one page, gathered while they fit a budget of tokens. */
export class Excerpt {
  private readonly spans: Span[] = [];

  constructor(
    private readonly text: string,
    public left: number,
  ) {}

  covers(offset: number): boolean {
    return this.spans.some(([start, end]) => start <= offset && offset < end);
  }

  /** Takes all the spans, and `extra` tokens with them, or nothing. The very first is always taken. */
  take(spans: Span[], extra = 0): boolean {
    const fresh = spans.filter(([start]) => !this.covers(start));
    const cost = fresh.reduce((sum, [start, end]) => sum + tokenCost(this.text.slice(start, end)) + 2, extra);
    if (cost > this.left && (this.spans.length > 0 || spans.length > 1 || extra > 0)) return false;
    this.left -= cost;
    this.spans.push(...fresh);
    return true;
  }

  toString(): string {
    return render(this.text, this.spans).toWellFormed();
  }
}
