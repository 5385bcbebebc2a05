import type { Page } from "../core/page.ts";

/** A cell such as 1 234,5 or 1'234. In most documents the first would be two numbers that have run together. */
const SPACED_CELL = /\t[(−–-]?[1-9]\d{0,2}(?:[ \u00a0\u202f'’]\d{3})+(?:[.,]\d+)?[)-]?(?=\t|$)/gm;
/** A cell such as 1,234. */
const USUAL_CELL = /\t[$(-]{0,2}\d{1,3}(?:,\d{3})+(?:\.\d+)?\)?(?=\t|$)/gm;
/** Any number of such a document, whose decimal mark may be a comma and whose minus may come last: 1'200-. */
const ANY_CELL = /(?<=\t)([(−–-]?)(\d{1,3}(?:[ \u00a0\u202f'’]\d{3})*)(?:[.,](\d+))?(-?)(?=\)? ?%?(?:\t|$))/gm;
const MIN_SPACED_CELLS = 4;

const count = (pages: Page[], pattern: RegExp): number =>
  pages.reduce((all, { text }) => all + (text.match(pattern)?.length ?? 0), 0);

/**
 * The pages of a document that groups digits with spaces or apostrophes, with its numbers written as 1,234.5.
 * Each number keeps its length, so a place in these pages is the same place in the printed ones.
 */
export function withUsualNumbers(pages: Page[]): Page[] {
  const spaced = count(pages, SPACED_CELL);
  if (spaced < MIN_SPACED_CELLS || spaced <= 3 * count(pages, USUAL_CELL)) return pages;
  const rewrite = (_: string, before: string, whole: string, decimals: string | undefined, minus: string): string =>
    `${minus}${before}${whole.replace(/\D/g, ",")}${decimals ? `.${decimals}` : ""}`;
  return pages.map((page) => ({ ...page, text: page.text.replace(ANY_CELL, rewrite) }));
}
