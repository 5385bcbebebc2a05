import type { TitleComponentOption } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { citationsOf, documentName, documentTitle } from "../citation.ts";
import { WORDS } from "../words.ts";
import { inset, isNarrow } from "./box.ts";
import { LINE_HEIGHT, lineCount, note, wrap } from "./text.ts";

/** Names as many of the cited reports, with their pages, as three lines hold. */
function sourceLine({ data, language, box }: Scene): string {
  const pages = new Map<string, Set<number>>();
  for (const { document, page } of data.series.flatMap(({ provenance = [] }) => provenance.flatMap(citationsOf))) {
    pages.set(document, (pages.get(document) ?? new Set<number>()).add(page));
  }
  const words = WORDS[language];
  let lastCompany: string | undefined;
  const reports = [...pages].flatMap(([id, cited]) => {
    const document = data.documents?.[id];
    if (!document) return [];
    const name = (document.company === lastCompany ? documentTitle : documentName)(document, language);
    lastCompany = document.company;
    return words.pages(
      name,
      [...cited].sort((a, b) => a - b),
    );
  });
  for (let named = Math.min(reports.length, 12); named > 0; named--) {
    const rest = named < reports.length ? [words.more(reports.length - named)] : [];
    const line = wrap(words.source + [...reports.slice(0, named), ...rest].join(words.separator), box.width, 3);
    if (named === 1 || !line.endsWith("…")) return line;
  }
  return "";
}

/** The title and subtitle at the top left and the source underneath, and the room that they leave. */
export function frame(scene: Scene): { texts: TitleComponentOption[]; box: Box } {
  const { data, style, box } = scene;
  const texts: TitleComponentOption[] = [];
  let top = 0;
  const addHeading = (text: string, fontSize: number, textStyle: TitleComponentOption["textStyle"]): void => {
    const lineHeight = Math.round(fontSize * 1.35);
    const lines = wrap(text, box.width, 3, fontSize * (textStyle?.fontWeight === "bold" ? 1.08 : 1));
    const place = { left: box.left, top: box.top + top, padding: 0 };
    texts.push({ text: lines, ...place, textStyle: { ...textStyle, fontSize, lineHeight } });
    top += lineCount(lines) * lineHeight + 3;
  };
  if (data.title) {
    addHeading(data.title, isNarrow(box) ? 16 : 19, {
      color: style.text,
      fontWeight: "bold",
      fontFamily: style.titleFont,
    });
  }
  if (data.subtitle) addHeading(data.subtitle, 13, { color: style.muted, fontWeight: "normal" });

  const source = sourceLine(scene);
  const sourceHeight = lineCount(source) * LINE_HEIGHT;
  if (source) texts.push(note(scene, source, { left: box.left, top: box.top + box.height - sourceHeight }));
  return { texts, box: inset(box, { top: top && top + 10, bottom: sourceHeight && sourceHeight + 10 }) };
}
