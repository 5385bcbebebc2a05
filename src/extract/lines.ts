import type { Page } from "../core/page.ts";

export interface Span {
  left: number;
  right: number;
}

export interface Line {
  page: number;
  /** Position on its page, from 0. */
  index: number;
  text: string;
  /** As `Page.layout` has it: top, font size, then each cell's edges. */
  layout: number[];
}

/** The whole report as one run of lines, since statements and even labels cross pages. */
export function linesOf(pages: Page[]): Line[] {
  const lines: Line[] = [];
  pages.forEach(({ text, layout }, position) => {
    text.split("\n").forEach((line, index) => {
      if (line.trim() !== "") lines.push({ page: position + 1, index, text: line, layout: layout[index] ?? [] });
    });
  });
  return lines;
}

export const plainText = (line: Line): string => line.text.replace(/\s+/g, " ").trim();
export const centreOf = ({ left, right }: Span): number => (left + right) / 2;
export const overlap = (a: Span, b: Span): boolean => a.left < b.right && b.left < a.right;
