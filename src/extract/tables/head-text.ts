import { fold } from "../../core/fold.ts";

/** One kind of thing that a column's head may say: its year, its length, its currency. */
export type Finder<T> = (text: string) => { value: T; from: number; to: number }[];

/** But for one between a number and its translation, "2023 二零二三年", which would run together. */
const SPACE_BY_CHINESE =
  /(?<!\d) +(?=\p{Script=Han})| +(?![一二三四五六七八九十])(?=\p{Script=Han})|(?<=\p{Script=Han}) +/gu;
const DIGITS = "零一二三四五六七八九";
const digitOf = (character: string): number => Math.max(0, DIGITS.indexOf(character));

/** Folded, with Chinese numerals as digits and no spaces around Chinese: 二零二五年三月三十一日 is 2025年3月31日. */
export function headText(text: string): string {
  if (/^[ -_a-~]*$/.test(text)) return text.toLowerCase();
  const folded = fold(text)
    .replace(/[‘’`´′]/g, "'")
    .replace(/[–—−]/g, "-")
    .replace(SPACE_BY_CHINESE, "");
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
