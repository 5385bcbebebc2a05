import type { TitleComponentOption } from "echarts";
import type { Scene } from "../chart-type.ts";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 15;

/** A character's width as a share of the font size. */
function emsOf(character: string): number {
  if (character > "\u1fff") return character.length > 1 ? 1.3 : 1.02;
  if (" .,:;'!|iljtfI/()[]".includes(character)) return 0.3;
  if ("mwMW@%".includes(character)) return 0.9;
  if ("r-".includes(character)) return 0.36;
  return character === character.toLowerCase() ? 0.57 : 0.72;
}

/** A slightly generous estimate. The Worker has no fonts to measure with, and both runtimes must lay out alike. */
export function textWidth(text: string, size = FONT_SIZE): number {
  let ems = 0;
  for (const character of text) ems += emsOf(character);
  return ems * size;
}

export function widest(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, ...text.split("\n").map((line) => textWidth(line))), 0);
}

export function lineCount(text: string): number {
  return text === "" ? 0 : text.split("\n").length;
}

/** One line that fits the width, ending in an ellipsis if it was cut. */
export function shorten(text: string, width: number, size = FONT_SIZE): string {
  const line = text.replace(/\s+/g, " ");
  if (textWidth(line, size) <= width + 0.01) return line;
  let kept = "";
  let room = width - size;
  for (const character of line) {
    room -= textWidth(character, size);
    if (room < 0 && kept) break;
    kept += character;
  }
  return `${kept.trimEnd()}…`;
}

const CHINESE = "\\u2e80-\\u9fff\\uff00-\\uffef";
/** The pieces of text between which a line may break. Each takes the space that follows it. */
const PIECES = new RegExp(
  [
    // A page reference: "p. 61".
    "pp?\\. \\d+\\S* ?",
    // A Chinese quarter: "三季度".
    "第?[一二三四]季度 ?",
    // A Chinese character with its closing punctuation: "入，".
    `[${CHINESE}][，。、；：）》！？]* ?`,
    // A word, up to a hyphen that follows three letters or an opening bracket: "next-" of "next-generation".
    `\\(?(?:[^ (${CHINESE}](?<![a-z]{3}-))+-?[，。、；：]? ?`,
    ".",
  ].join("|"),
  "giu",
);

/** The width of the widest piece of a text that a line cannot break within. */
export function widestWord(text: string): number {
  return widest((text.match(PIECES) ?? []).map((piece) => piece.trimEnd()));
}

/** Breaks text between words into at most `maxLines` lines, shortening what still does not fit. */
export function wrap(text: string, width: number, maxLines: number, size = FONT_SIZE): string {
  const lines: string[] = [];
  let line = "";
  for (const piece of text.replace(/\s+/g, " ").trim().match(PIECES) ?? []) {
    if (line && lines.length < maxLines - 1 && textWidth((line + piece).trimEnd(), size) > width + 0.01) {
      lines.push(line);
      line = "";
    }
    line += piece;
  }
  return [...lines, line].map((each) => shorten(each.trimEnd(), width, size)).join("\n");
}

/** Small muted text whose top edge is at `top`, and whose left edge, centre or right edge is at `left`. */
export function note(
  { style }: Pick<Scene, "style">,
  text: string,
  place: { left: number; top: number; textAlign?: "left" | "center" | "right" },
): TitleComponentOption {
  return {
    text,
    ...place,
    padding: 0,
    textStyle: { color: style.muted, fontSize: FONT_SIZE, fontWeight: "normal", lineHeight: LINE_HEIGHT },
  };
}
