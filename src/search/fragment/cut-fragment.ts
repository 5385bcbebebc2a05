// Cuts from a page the passages that best show the keywords, within a budget of tokens.
import type { PageText } from "../../core/upload.ts";
import { type Line, Zone } from "../text/lines.ts";
import { tokenCost } from "../text/token-cost.ts";
import { chooseAnchors, type Sought } from "./anchors.ts";
import { type Context, Excerpt, passage, type Span, spanOf } from "./excerpt.ts";
import {
  headOf,
  headOfUnreadTable,
  type PageTable,
  readTablePage,
  rowAt,
  rowSpans,
  type TablePage,
  tableAt,
  tableNote,
  unitLineOf,
} from "./table-lines.ts";

/** A fragment's tokens fall with the square root of `size`, between these limits. */
const SHARE_AT_SIZE_ONE = 272;
const MIN_TOKENS = 32;
const MAX_TOKENS = 260;
/** Each fragment's header names its document. An announcement's title can be three times as long as this. */
const USUAL_TITLE_TOKENS = 10;
/** The first fragment is the one that a model trusts, so it gets more. */
const FIRST_FRAGMENT_FACTOR = 1.7;
/** The share of its budget that a fragment may borrow from later ones, to keep a table's head or a small table whole. */
const MAX_OVERDRAFT = 0.7;
/** In tokens. A shorter start of a sentence says nothing. */
const MIN_PASSAGE = 15;

class FragmentBuilder {
  private readonly excerpt: Excerpt;
  private readonly page: TablePage;
  /** The lines that show a keyword, best first. */
  private readonly shown: number[] = [];

  constructor(
    private readonly source: PageText,
    private readonly budget: number,
    private readonly overdraft: number,
  ) {
    this.page = readTablePage(source);
    this.excerpt = new Excerpt(source.text, budget);
  }

  build(sought: Sought): string {
    const anchors = chooseAnchors(this.page.lines, sought, this.budget * 2);
    for (const { offset } of anchors.length > 0 ? anchors : [{ offset: 0 }]) this.takeAnchor(offset, anchors.length);
    this.shown.forEach((at, rank) => {
      const table = tableAt(this.page, at);
      if (table) this.takeTable(table, at, rank === 0 ? this.overdraft : 0);
      else this.takeStartOfSentence(at);
    });
    for (let open = this.shown; open.length > 0; ) open = open.flatMap((at) => this.takeLineAfter(at));
    return this.excerpt.toString();
  }

  /** A span of a line, with all that it needs to be read rightly. Without the head, only the title and unit come. */
  private contextOf(at: number, span: Span, withHead = true): Context {
    const { page } = this;
    const table = tableAt(page, at);
    if (!table) {
      // A label may stand on the line above its figures.
      const isRow = page.lines[at]?.zone === Zone.row || page.lines[at + 1]?.figuresAt === 0;
      const head = isRow && withHead ? headOfUnreadTable(page, at) : { spans: [], notes: [] };
      return { ...head, spans: [span, ...head.spans] };
    }
    const row = rowAt(table, page, at);
    const head = row ? (withHead ? headOf : unitLineOf)(table, page) : { spans: [], notes: [] };
    const spans = [span, ...(row && withHead ? rowSpans(row, page) : []), ...head.spans];
    const texts = [...spans.map((each) => this.source.text.slice(...each)), ...head.notes];
    return { spans, notes: [...(row ? tableNote(table, row, texts.join("\n")) : []), ...head.notes] };
  }

  private takeLines(lines: number[], overdraft = 0): boolean {
    const contexts = lines.map((at) => this.contextOf(at, spanOf(this.page.lines[at] as Line)));
    const notes = new Set(contexts.flatMap((context) => context.notes));
    return this.excerpt.take(
      contexts.flatMap(({ spans }) => spans),
      [...notes],
      overdraft,
    );
  }

  /** The best anchor is always taken. If its table's head is too long, it comes with the title and the unit alone. */
  private takeAnchor(offset: number, anchorCount: number): void {
    const { excerpt, page } = this;
    const at = page.lines.findLastIndex((line) => line.offset <= offset);
    const line = page.lines[at] as Line;
    // Prose leaves room for the other keywords.
    const share = line.zone === Zone.row || anchorCount < 2 ? 0.9 : 0.55;
    const span = passage(this.source.text, line, offset, this.budget * share);
    if (excerpt.covers(offset)) return;
    const isFirst = excerpt.isEmpty;
    const { spans, notes } = this.contextOf(at, span);
    const isTaken = excerpt.take(spans, notes, isFirst ? this.overdraft : 0);
    if (isFirst && !isTaken) {
      const brief = this.contextOf(at, span, false);
      excerpt.take(brief.spans, brief.notes, Number.POSITIVE_INFINITY);
    }
    if (isTaken || isFirst) this.shown.push(at);
  }

  /** Takes the table whole if it is small, and otherwise the rows that the line is the total of. */
  private takeTable(table: PageTable, at: number, overdraft: number): void {
    const lines = this.page.lines.slice(table.firstLine, table.lastLine + 1);
    const body = table.rowsHere.map(({ row }) => row);
    // Checking the size first spares working out the context of every row of a long statement.
    const isSmall = lines.reduce((sum, { text }) => sum + tokenCost(text), 0) <= this.budget + overdraft;
    if (isSmall && this.takeLines(body, overdraft)) return;
    const total = rowAt(table, this.page, at);
    const parts = (total?.parts ?? total?.netOf ?? []).flatMap((part) => table.rows[part] ?? []);
    const partLines = parts.filter(({ page }) => page === this.page.number).map(({ row }) => row);
    if (this.takeLines(partLines, overdraft)) return;
    for (const line of partLines) if (!this.takeLines([line])) return;
  }

  private takeStartOfSentence(at: number): void {
    const { excerpt } = this;
    const [before, line] = [this.page.lines[at - 1], this.page.lines[at] as Line];
    const beganBefore = before?.zone === Zone.prose && line.zone !== Zone.heading && !/[.。:：]$/.test(before.text);
    if (beganBefore && excerpt.covers(line.offset) && tokenCost(before.text) < excerpt.left / 2)
      excerpt.take([spanOf(before)]);
  }

  /** Takes the next line unless the table or section ends here. Returns it if more may follow. */
  private takeLineAfter(at: number): number[] {
    const { excerpt, page } = this;
    const [line, next] = [page.lines[at] as Line, page.lines[at + 1]];
    const isShownToItsEnd = next && (line.text === "" || excerpt.covers(next.offset - 2));
    if (!isShownToItsEnd) return [];
    const table = tableAt(page, at);
    const endsSection = next.zone === Zone.heading && /[.。]$/.test(line.text);
    const endsUnreadTable = line.zone === Zone.row && next.zone === Zone.prose;
    if (table ? tableAt(page, at + 1) !== table : endsSection || endsUnreadTable) return [];
    if (this.takeLines([at + 1])) return [at + 1];
    if (next.zone === Zone.prose && !tableAt(page, at + 1) && excerpt.left > MIN_PASSAGE)
      excerpt.take([passage(this.source.text, next, next.offset, excerpt.left - 3)]);
    return [];
  }
}

/** The passages of a page that best show the keywords, as printed. A table row brings its table's head. */
export function cutFragment(page: PageText, sought: Sought, budget: number, overdraft = 0): string {
  const fitsWhole = page.text.length < budget * 5 && tokenCost(page.text) <= budget;
  if (fitsWhole && !page.carried && page.tables.length === 0) return page.text;
  return new FragmentBuilder(page, budget, overdraft).build(sought);
}

/**
 * Gives a function that cuts a fragment for each of `titles` in turn, from one budget. What a fragment leaves or borrows
 * changes the later ones' share. At the default `size` they come to under 1,000 tokens with their headers.
 */
export function fragmentCutter(size: number, titles: string[]): (page: PageText, sought: Sought) => string {
  const count = titles.length;
  const spentOnTitles = titles.reduce((sum, title) => sum + Math.max(0, tokenCost(title) - USUAL_TITLE_TOKENS), 0);
  const share = Math.max(MIN_TOKENS, Math.min(MAX_TOKENS, SHARE_AT_SIZE_ONE / Math.sqrt(size)));
  let sharesLeft = count - 1 + FIRST_FRAGMENT_FACTOR;
  let tokensLeft = share * sharesLeft - spentOnTitles;
  let shares = FIRST_FRAGMENT_FACTOR;
  return (page, sought) => {
    const budget = Math.max(MIN_TOKENS, Math.min(share * FIRST_FRAGMENT_FACTOR, (tokensLeft * shares) / sharesLeft));
    const spare = tokensLeft - budget + share * Math.max(0, size - count);
    const content = cutFragment(page, sought, budget, Math.max(0, Math.min(budget * MAX_OVERDRAFT, spare / 2)));
    tokensLeft -= tokenCost(content);
    sharesLeft -= shares;
    shares = 1;
    return content;
  };
}
