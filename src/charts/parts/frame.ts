import type { TitleComponentOption } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { citationsOf, citedName, citedTitle } from "../citation.ts";
import { CITATION_WORDS } from "../citation-words.ts";
import { WORDS } from "../words.ts";
import { inset, isNarrow } from "./box.ts";
import { LINE_HEIGHT, lineCount, note, wrap } from "./text.ts";

const MAX_DOCUMENTS_NAMED = 12;
const MAX_NOTES = 16;
/** Enough for the longest note or `source` on a phone. */
const MAX_NOTE_LINES = 12;
/** Bold type is this much wider than the widths that text is wrapped by. */
const BOLD_WIDTH = 1.08;

/** Each cited document with its pages. A company is named once for a run of its documents. */
function citedDocuments({ data, language }: Scene): string[] {
  const pages = new Map<string, Set<number>>();
  for (const { document, page } of data.series.flatMap(({ provenance = [] }) => provenance.flatMap(citationsOf))) {
    pages.set(document, (pages.get(document) ?? new Set<number>()).add(page));
  }
  const words = CITATION_WORDS[language];
  let lastCompany: string | undefined;
  return [...pages].flatMap(([id, cited]) => {
    const document = data.documents?.[id];
    if (!document) return [];
    const name = (document.company === lastCompany ? citedTitle : citedName)(document, language);
    lastCompany = document.company;
    return words.place(name, words.pages([...cited].sort((a, b) => a - b)));
  });
}

/** Names as many of the cited documents as three lines hold. */
function citedLine(scene: Scene): string {
  const words = WORDS[scene.language];
  const documents = citedDocuments(scene);
  for (let named = Math.min(documents.length, MAX_DOCUMENTS_NAMED); named > 0; named--) {
    const rest = named < documents.length ? [words.more(documents.length - named)] : [];
    const line = wrap(words.source + [...documents.slice(0, named), ...rest].join(words.separator), scene.box.width, 3);
    if (named === 1 || !line.endsWith("…")) return line;
  }
  return "";
}

/** The notes and then the source, as wrapped paragraphs. */
function footer(scene: Scene, notes: string[]): string[] {
  const { data, language, box } = scene;
  const words = WORDS[language];
  const shown =
    notes.length > MAX_NOTES ? [...notes.slice(0, MAX_NOTES), words.moreNotes(notes.length - MAX_NOTES)] : notes;
  const paragraphs = data.source ? [...shown, words.sourceLine(data.source)] : shown;
  return [...paragraphs.map((text) => wrap(text, box.width, MAX_NOTE_LINES)), citedLine(scene)].filter(Boolean);
}

/** The title and subtitle at the top left, the notes and source underneath, and the room that they leave. */
export function frame(scene: Scene, notes: string[]): { texts: TitleComponentOption[]; box: Box } {
  const { data, style, box } = scene;
  const texts: TitleComponentOption[] = [];
  let top = 0;
  const addHeading = (text: string, fontSize: number, textStyle: TitleComponentOption["textStyle"]): void => {
    const lineHeight = Math.round(fontSize * 1.35);
    const lines = wrap(
      text,
      box.width,
      isNarrow(box) ? 5 : 3,
      fontSize * (textStyle?.fontWeight === "bold" ? BOLD_WIDTH : 1),
    );
    const place = { left: box.left, top: box.top + top, padding: 0 };
    texts.push({ text: lines, ...place, textStyle: { ...textStyle, fontSize, lineHeight } });
    top += lineCount(lines) * lineHeight + 3;
  };
  const titleStyle = { color: style.text, fontWeight: "bold", fontFamily: style.titleFont } as const;
  if (data.title) addHeading(data.title, isNarrow(box) ? 16 : 19, titleStyle);
  if (data.subtitle) addHeading(data.subtitle, 13, { color: style.muted, fontWeight: "normal" });

  const paragraphs = footer(scene, notes);
  const heightOf = (paragraph: string): number => lineCount(paragraph) * LINE_HEIGHT + 3;
  const footerHeight = paragraphs.reduce((total, paragraph) => total + heightOf(paragraph), 0);
  let paragraphTop = box.top + box.height - footerHeight + 3;
  for (const paragraph of paragraphs) {
    texts.push(note(scene, paragraph, { left: box.left, top: paragraphTop }));
    paragraphTop += heightOf(paragraph);
  }
  return { texts, box: inset(box, { top: top && top + 10, bottom: footerHeight && footerHeight + 8 }) };
}
