import type { Page } from "../../core/page.ts";

/** The pages' words on one line, so that a pattern need not care where lines and cells end. */
export const flatten = (pages: Page[]): string =>
  pages
    .map((page) => page.text)
    .join(" ")
    .replace(/[\n\t]/g, " ");

/** The first pages that have text, since a cover is often a picture. */
export const frontPages = (pages: Page[], count: number): Page[] => pages.filter((page) => page.text).slice(0, count);

/** The lines of a title as one. Chinese is written without the spaces that wrapping and letter-spacing leave in it. */
export const joinLines = (lines: string[]): string =>
  lines
    .join(" ")
    .replace(/\s+/g, " ")
    .replace(/(?<=[\p{sc=Han}（）；、]) | (?=[\p{sc=Han}（）])/gu, "")
    .trim();

export function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export const commonest = <Key>(keys: Key[]): Key | undefined => [...tally(keys)].sort((a, b) => b[1] - a[1])[0]?.[0];

/** What the first group of a global pattern captures, each time that it matches. */
export const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
