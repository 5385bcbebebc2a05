import { fold } from "../../core/fold.ts";
import { cellsOf, centreOf, type Line, overlap, partOf, type Span } from "../lines.ts";
import { pitchOf } from "./columns.ts";

/** One kind of thing that a column's head may say: its year, its length, its currency. */
export type Finder<T> = (text: string) => { value: T; from: number; to: number }[];

interface Token<T> extends Span {
  value: T;
}

const DIGITS = "零一二三四五六七八九";
const digitOf = (character: string): number => Math.max(0, DIGITS.indexOf(character));

/** Folded, with Chinese numerals as digits and no spaces around Chinese: 二零二五年三月三十一日 is 2025年3月31日. */
export function headText(text: string): string {
  if (/^[ -_a-~]*$/.test(text)) return text.toLowerCase();
  const folded = fold(text)
    .replace(/[‘’`´′]/g, "'")
    .replace(/[–—−]/g, "-")
    .replace(/ +(?=\p{Script=Han})|(?<=\p{Script=Han}) +/gu, "");
  if (!/[一二三四五六七八九十]/.test(folded)) return folded;
  return folded
    .replace(/[一二][零〇○o九][零〇○o一二三四五六七八九]{2}(?=年|\/|$)/g, (year) => [...year].map(digitOf).join(""))
    .replace(/(?=[一二三四五六七八九十])([二三]?)(十?)([一二三四五六七八九]?)(?=个?月|日)/g, (_, tens, ten, ones) =>
      String(ten ? 10 * (digitOf(tens) || 1) + digitOf(ones) : digitOf(tens || ones)),
    );
}

export function finder<T>(pattern: RegExp, read: (match: RegExpExecArray) => T | undefined): Finder<T> {
  const everywhere = new RegExp(pattern, "g");
  return (text) => {
    const found: ReturnType<Finder<T>> = [];
    // Unlike matchAll, exec does not copy the pattern at each call.
    for (let match = everywhere.exec(text); match; match = everywhere.exec(text)) {
      const value = read(match);
      if (value !== undefined) found.push({ value, from: match.index, to: match.index + match[0].length });
      if (match[0] === "") everywhere.lastIndex++;
    }
    return found;
  };
}

/** "At 1 January 2023 and 2 January 2022" is a subtitle, whose order need not be the columns'. */
const LISTS_PERIODS = /\d,? (?:and|&) |[\d年日度月][及和与]\d|months? and /;

function tokensOn<T>(line: Line, find: Finder<T>): Token<T>[] {
  return cellsOf(line).flatMap((cell) => {
    const text = headText(cell.text);
    if (LISTS_PERIODS.test(text)) return [];
    // A bilingual head says the same thing twice.
    const found = find(text).filter(
      ({ value }, at, all) => JSON.stringify(value) !== JSON.stringify(all[at - 1]?.value),
    );
    return found.map(({ value, from, to }) => ({
      value,
      ...(found.length > 1 ? partOf(cell, text.length, from, to) : cell),
    }));
  });
}

/** The tokens of the line that has most, the lowest of such lines, with those that wrapping has put on a line nearby. */
export function headTokens<T>(header: Line[], columns: Span[], find: Finder<T>): Token<T>[] {
  const pitch = pitchOf(columns);
  const overColumns = (token: Span): boolean => token.right > (columns[0] as Span).left - pitch / 2;
  const byLine = header
    .map((line) => tokensOn(line, find))
    .map((tokens) => (tokens.length === columns.length ? tokens : tokens.filter(overColumns)));
  const most = Math.max(0, ...byLine.map(({ length }) => length));
  const at = byLine.findLastIndex(({ length }) => length === most);
  const tokens = [...(byLine[at] ?? [])];
  for (const token of byLine.slice(Math.max(0, at - 2), at + 3).flat()) {
    const narrow = token.right - token.left < 2 * pitch && columns.some((column) => overlap(column, token));
    if (tokens.length < columns.length && narrow && !tokens.some((other) => overlap(other, token))) tokens.push(token);
  }
  return tokens.sort((a, b) => a.left - b.left);
}

/** What each column's head says. Heads that span columns share them evenly, however they are aligned. */
export function spread<T>(tokens: Token<T>[], columns: Span[]): (T | undefined)[] {
  const share = columns.length / tokens.length;
  return columns.map((column, at) => {
    if (Number.isInteger(share)) return tokens[Math.floor(at / share)]?.value;
    const away = (token: Span): number =>
      (overlap(token, column) ? 0 : 1000) + Math.abs(centreOf(token) - centreOf(column));
    return tokens.toSorted((a, b) => away(a) - away(b))[0]?.value;
  });
}

/** Whether the words stand over this one column. */
export function isHeaded(header: Line[], column: Span, pattern: RegExp): boolean {
  return header.some((line) =>
    cellsOf(line).some((cell) => overlap(cell, column) && pattern.test(headText(cell.text))),
  );
}
