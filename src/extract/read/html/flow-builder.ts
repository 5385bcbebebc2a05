import { refuse } from "../../../core/refusal.ts";
import { FOOTNOTE_NUMBER, raise } from "../characters.ts";
import { MAX_HTML_DEPTH } from "../limits.ts";
import { tidy } from "../line.ts";
import { fixedWidthLines } from "../read-text.ts";
import { BLANK_PAGE, type Flow, PAGE_BREAK } from "./flow.ts";
import { joinPlaced, paragraph, type Setting } from "./paragraph.ts";
import { type Style, styleOf } from "./style.ts";
import { Table } from "./table.ts";
import { DefinitionReader } from "./xbrl-definitions.ts";
import { type FactCollector, startTag, type Tag } from "./xbrl-facts.ts";

/** An open element, with what it inherits. */
interface Frame extends Setting {
  attributes: Record<string, string>;
  style: Style;
  hidden: boolean;
  preformatted: boolean;
  /** Where in the unfinished line a raised element began. */
  raisedFrom?: number;
  inHeader: boolean;
  /** Where finished lines go: the document, a cell, or a table when between its cells. */
  target: Flow | Table;
  tags: Tag[];
}

/** Receives htmlparser2's events and builds the document's lines, without ever holding a tree. */
export class FlowBuilder {
  readonly flow: Flow = [];
  private readonly parents: Frame[] = [];
  private frame: Frame;
  private readonly definitions: DefinitionReader;
  private text = "";
  /** The element in which the unfinished line's first word stands. */
  private lineFrame: Frame | undefined;
  private lineTags: Tag[] = [];

  private lastBreakWasRule = false;

  constructor(private readonly facts: FactCollector) {
    this.definitions = new DefinitionReader(facts.definitions);
    const style = styleOf("body", {});
    const plain = { hidden: false, preformatted: false, inHeader: false, position: undefined };
    this.frame = { ...plain, attributes: {}, style, block: style, fontSize: 10, target: this.flow, tags: [] };
  }

  onopentag(element: string, attributes: Record<string, string>): void {
    const parent = this.frame;
    if (this.parents.push(parent) > MAX_HTML_DEPTH) {
      refuse(`The HTML nests more than ${MAX_HTML_DEPTH} elements deep.`, "Print it to a PDF and load that.");
    }
    const style = styleOf(element, attributes);
    const hidden = parent.hidden || style.hidden;
    const tag = startTag(element, attributes);
    if (!hidden && (style.block || style.breakBefore)) this.endLine();
    if (!hidden && style.breakBefore) this.add(PAGE_BREAK);
    if (!hidden) this.keepEmptyPage(element, style);
    if (!hidden && style.indent > 0) this.text += " ";
    if (tag && hidden) this.facts.addHidden(tag);
    else if (tag) this.lineTags.push(tag);
    let target = parent.target;
    if (element === "table") target = new Table();
    else if (target instanceof Table && element === "tr") target.startRow();
    else if (target instanceof Table && isCell(element) && !hidden) target = [];
    this.frame = {
      attributes,
      style,
      hidden,
      target,
      raisedFrom: isRaised(style, parent) && !hidden && !tag ? this.text.length : undefined,
      preformatted: parent.preformatted || element === "pre",
      inHeader: parent.inHeader || element === "ix:resources",
      fontSize: style.fontSize ?? parent.fontSize,
      block: style.block && element !== "br" && !isCell(element) ? style : parent.block,
      position: style.position ?? parent.position,
      tags: tag ? [...parent.tags, tag] : element === "ix:exclude" ? [] : parent.tags,
    };
  }

  ontext(text: string): void {
    const { frame } = this;
    for (const tag of frame.tags) tag.text += text;
    if (frame.inHeader) this.definitions.addText(text);
    if (frame.hidden) return;
    this.text += text;
    if (!this.lineFrame && /\S/.test(text)) this.lineFrame = frame;
  }

  onclosetag(element: string): void {
    const { style, hidden, target, attributes, inHeader, raisedFrom } = this.frame;
    if (raisedFrom !== undefined) this.raiseMark(raisedFrom);
    if (inHeader) this.definitions.close(element, attributes);
    if (!hidden && (style.block || style.breakAfter)) this.endLine();
    this.frame = this.parents.pop() ?? this.frame;
    const outer = this.frame.target;
    if (target !== outer) {
      if (target instanceof Table) for (const item of target.toFlow()) this.add(item);
      else (outer as Table).addCell(target, attributes, style.indent);
    }
    if (!hidden && style.breakAfter) this.add(PAGE_BREAK);
  }

  onend(): void {
    this.endLine();
  }

  /** A raised footnote mark must not become one more digit of a figure, nor a negative amount in brackets. */
  private raiseMark(from: number): void {
    const mark = this.text.slice(from);
    if (mark.length > MAX_MARK_LENGTH || !mark.trim()) return;
    const previous = this.text.charAt(from - 1);
    // After a word, "(1)" reads as what it is, and the "th" of "10th" is no mark.
    const isPlainAlready = mark.includes("(") && /\p{L}\W{0,2}$/u.test(this.text.slice(Math.max(0, from - 3), from));
    const shown = FOOTNOTE_NUMBER.test(mark.trim()) && !isPlainAlready ? raise(mark) : mark;
    const followsFigure = /\d/.test(previous) || (/[)%]/.test(previous) && shown !== mark);
    this.text = this.text.slice(0, from) + (followsFigure ? ` ${shown}` : shown);
  }

  /** A page that holds only a picture, or nothing between two ruled breaks, is still a page. */
  private keepEmptyPage(element: string, { breakBefore, breakAfter }: Style): void {
    const isRule = element === "hr" && breakAfter;
    const isEmpty = this.frame.target === this.flow && (this.flow.at(-1) ?? PAGE_BREAK) === PAGE_BREAK;
    if (isEmpty && (element === "img" || (isRule && this.lastBreakWasRule))) this.add(BLANK_PAGE);
    if (breakBefore || breakAfter) this.lastBreakWasRule = isRule;
  }

  private add(item: Flow[number]): void {
    const { target } = this.frame;
    if (target instanceof Table) target.addLoose(item);
    else if (typeof item === "string" || !joinPlaced(target.at(-1), item)) target.push(item);
  }

  private endLine(): void {
    const { lineFrame: frame, text, lineTags: tags } = this;
    this.text = "";
    this.lineFrame = undefined;
    // A tag that opens before a block, as in <ix:nonNumeric><p>, waits for that block's line.
    if (!frame) return;
    this.lineTags = [];
    if (frame.preformatted) for (const line of fixedWidthLines(text)) this.add({ ...line, indent: 0, tags: [] });
    else if (tidy(text)) this.add(paragraph(tidy(text).replace(MARK_BEFORE_DIGIT, "$& "), frame, tags));
  }
}

const isCell = (element: string): boolean => element === "td" || element === "th";

const MAX_MARK_LENGTH = 20;
/** "¹812", which folding would turn into 1812. */
const MARK_BEFORE_DIGIT = /[⁰¹²³⁴-⁹](?=\d)/g;

/** Some filings nudge whole cells up by a point, so a shifted element is a mark only when it is smaller too. */
function isRaised({ raised, shiftedUp, fontSize }: Style, parent: Frame): boolean {
  return raised || (shiftedUp && (fontSize === undefined || fontSize < parent.fontSize));
}
