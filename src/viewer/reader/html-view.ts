import { styleOf } from "../../extract/read/html/style.ts";
import { element } from "../dom.ts";
import { findPage, letterOffsets, lettersOf } from "./html-places.ts";
import type { OriginalPage, OriginalView, Outcome, PageData } from "./page-data.ts";

/** Filings are set for paper. In a narrower frame their tables would be squeezed out of shape. */
const FRAME_STYLE = `
  html { background: #fff; color-scheme: only light; }
  body { min-width: 640px; }
  mark.lit { background: #ffe066; color: #000; outline: 2px solid #e8890c; scroll-margin-inline: 2.5rem; }`;

/** The letters of a filing's visible text, and the text nodes that hold them. */
interface FilingText {
  letters: string;
  nodes: { node: Text; start: number; end: number }[];
}

/** Leaves out what reading the filing left out, such as its hidden XBRL facts. */
function isHidden(node: Element): boolean {
  const attributes = Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]));
  return styleOf(node.localName, attributes).hidden;
}

function readFilingText(filing: Document): FilingText {
  const walker = filing.createTreeWalker(filing.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (node.nodeType === Node.TEXT_NODE) return NodeFilter.FILTER_ACCEPT;
    return isHidden(node as Element) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  const text: FilingText = { letters: "", nodes: [] };
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const start = text.letters.length;
    text.letters += lettersOf(node.data);
    if (text.letters.length > start) text.nodes.push({ node, start, end: text.letters.length });
  }
  return text;
}

/** One range for each text node that holds some of the letters from `from` up to `to`. */
function rangesOf({ nodes }: FilingText, from: number, to: number): Range[] {
  return nodes
    .filter(({ start, end }) => from < to && start < to && end > from)
    .map(({ node, start, end }) => {
      const offsets = letterOffsets(node.data);
      const range = node.ownerDocument.createRange();
      range.setStart(node, offsets[Math.max(from, start) - start] as number);
      range.setEnd(node, (offsets[Math.min(to, end) - start - 1] as number) + 1);
      return range;
    });
}

/** Takes in the brackets and signs around a number, where they stand in the same text node as its digits. */
function includeSigns(ranges: Range[], cited: string): void {
  const [first, last] = [ranges[0], ranges.at(-1)];
  if (!first || !last) return;
  const offsets = letterOffsets(cited);
  const [opening, closing] = [cited.slice(0, offsets[0]), cited.slice((offsets.at(-1) ?? 0) + 1)];
  const before = (first.startContainer as Text).data.slice(0, first.startOffset);
  const after = (last.endContainer as Text).data.slice(last.endOffset);
  const sign = [opening, opening.slice(-1)].find((text) => before.endsWith(text)) ?? "";
  first.setStart(first.startContainer, first.startOffset - sign.length);
  if (after.startsWith(closing)) last.setEnd(last.endContainer, last.endOffset + closing.length);
}

function putOutLights(filing: Document): void {
  for (const mark of filing.querySelectorAll("mark.lit")) {
    const parent = mark.parentNode;
    mark.replaceWith(...mark.childNodes);
    // Joins the text back into the node that it was split from, which is the one that `FilingText` holds.
    parent?.normalize();
  }
}

function showPage(filing: Document, text: FilingText, data: PageData): Outcome {
  putOutLights(filing);
  const starts = findPage(text.letters, data.text);
  if (!starts) return "unplaced";
  const lines = data.text.split("\n");
  const ranges = data.spans.flatMap(({ row, column, length }) => {
    const [line = "", start] = [lines[row], starts[row]];
    if (start === undefined) return [];
    const from = start + lettersOf(line.slice(0, column)).length;
    const cited = line.slice(column, column + length);
    const found = rangesOf(text, from, from + lettersOf(cited).length);
    includeSigns(found, cited);
    return found;
  });
  // From the last to the first, since lighting a range splits its text node.
  for (const range of ranges.reverse()) {
    range.surroundContents(Object.assign(filing.createElement("mark"), { className: "lit" }));
  }
  const lit = filing.querySelector("mark.lit");
  if (lit) {
    lit.scrollIntoView({ block: "center", inline: "nearest" });
    return "shown";
  }
  const top = starts.find((start) => start !== undefined) ?? 0;
  const [firstLetter] = rangesOf(text, top, top + 1);
  filing.defaultView?.scrollBy(0, (firstLetter?.getBoundingClientRect().top ?? 0) - 24);
  return data.spans.length > 0 ? "unplaced" : "shown";
}

/** Shows an HTML filing in `pane`. The frame runs no script; it keeps our origin only so that it can be lit from here. */
export function openHtml(pane: HTMLElement, original: OriginalPage): OriginalView {
  const title = pane.getAttribute("aria-label") ?? "";
  const frame = element("iframe", { sandbox: "allow-same-origin", src: original.url, title });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve, { once: true })).then(() => {
    const filing = frame.contentDocument;
    if (!filing) throw new Error("The original did not load.");
    filing.head.append(Object.assign(filing.createElement("style"), { textContent: FRAME_STYLE }));
    return { filing, text: readFilingText(filing) };
  });
  pane.replaceChildren(frame);
  return {
    async show(data, _page, zoom): Promise<Outcome> {
      const { filing, text } = await loaded;
      filing.body.style.zoom = String(zoom);
      return showPage(filing, text, data);
    },
    close: () => frame.remove(),
  };
}
