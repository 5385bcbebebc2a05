import type { Line } from "../text/lines.ts";
import { reachFrom, tokenCost } from "../text/token-cost.ts";

const GAP = "...";

/** A stretch of the page's text. */
export type Span = [start: number, end: number];

/** What to show with a line. */
export interface Context {
  spans: Span[];
  /** Lines to put above those spans, for what the page does not print. */
  notes: string[];
}

/** Two characters of one word or figure ("ab", "1,", "5%", "(4"), or the halves of a surrogate pair. */
const UNBREAKABLE_PAIR = /^[\w.,%$()\-−’'\ud800-\udbff][\w.,%$()\-−’'\udc00-\udfff]$/;
/** In tokens: the line break and the dots around a span. */
const SPAN_OVERHEAD = 2;

/** Moves a cut so that it splits no word or number, since half a figure reads as another figure. */
function cleanCut(text: string, at: number, step: 1 | -1, limit: number): number {
  let cut = at;
  while (cut !== limit && UNBREAKABLE_PAIR.test(text.slice(cut - 1, cut + 1))) cut += step;
  return cut;
}

export const spanOf = ({ offset, text }: Line): Span => [offset, offset + text.length];

/** As much of the end of a line as fits a number of tokens. */
export function endOfLine({ text, offset }: Line, budget: number): Span {
  const start = reachFrom(text, text.length, -1, budget);
  return [offset + (start > 0 ? cleanCut(text, start, 1, text.length) : 0), offset + text.length];
}

/** The passage round an offset: its line when that fits, and else the part of the line that does. */
export function passage(text: string, line: Line, offset: number, budget: number): Span {
  const [lineStart, lineEnd] = spanOf(line);
  if (tokenCost(line.text) <= budget) return [lineStart, lineEnd];
  const start = cleanCut(text, Math.max(lineStart, reachFrom(text, offset, -1, budget / 4)), 1, offset);
  const end = Math.min(lineEnd, reachFrom(text, start, 1, budget));
  const cut = cleanCut(text, end, -1, start);
  return [start, cut > start ? cut : end];
}

/** Stretches of one page, gathered while they fit a budget of tokens. */
export class Excerpt {
  private readonly spans: Span[] = [];
  /** Each note, and the offset of the text that it goes above. */
  private readonly notes = new Map<string, number>();

  constructor(
    private readonly text: string,
    /** The tokens that remain. Negative once more than the budget has been taken. */
    public left: number,
  ) {}

  get isEmpty(): boolean {
    return this.spans.length === 0;
  }

  covers(offset: number): boolean {
    return this.spans.some(([start, end]) => start <= offset && offset < end);
  }

  /** Takes all the spans and notes if they fit what is left plus `overdraft`, and otherwise nothing. */
  take(spans: Span[], notes: string[] = [], overdraft = 0): boolean {
    const isNew = ([start, end]: Span): boolean => start < end && !(this.covers(start) && this.covers(end - 1));
    const newSpans = [...new Map(spans.filter(isNew).map((span) => [span.join(), span])).values()];
    const newNotes = notes.filter((note) => !this.notes.has(note));
    const texts = [...newSpans.map((span) => this.text.slice(...span)), ...newNotes];
    const cost = texts.reduce((sum, text) => sum + tokenCost(text) + SPAN_OVERHEAD, 0);
    if (cost > 0 && cost > this.left + overdraft) return false;
    this.left -= cost;
    this.spans.push(...newSpans);
    for (const note of newNotes) this.notes.set(note, Math.min(...spans.map(([start]) => start)));
    return true;
  }

  /** The spans in page order, with dots where text is left out. */
  toString(): string {
    const { text } = this;
    const notes = [...this.notes].sort((a, b) => a[1] - b[1]);
    let shown = "";
    let reached = 0;
    for (const [start, end] of this.spans.toSorted((a, b) => a[0] - b[0])) {
      if (end <= reached) continue;
      const isJoined = start <= reached + 1;
      let above = "";
      while (notes[0] && notes[0][1] < end) above += `${notes.shift()?.[0]}\n`;
      if (above) shown += `${shown && "\n"}${above}${isJoined ? "" : GAP}${text.slice(Math.max(start, reached), end)}`;
      else if (isJoined) shown += text.slice(reached, end);
      else shown += `${shown && text[start - 1] === "\n" ? `\n${GAP}\n` : GAP}${text.slice(start, end)}`;
      reached = end;
    }
    if (reached < text.trimEnd().length) shown += text[reached] === "\n" ? `\n${GAP}` : GAP;
    return shown.toWellFormed();
  }
}
