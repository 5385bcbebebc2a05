import type { PdfPage, TextItem } from "./engine.ts";

/** Stands in the text for what is printed but cannot be read. A figure that it touches is never given as a number. */
export const UNREADABLE = "\ufffd";

/** A scan with only a page number or a stamp typed on it has no more characters than this. */
const MAX_CHARACTERS_ON_PICTURE = 8;
const MIN_PICTURE_SHARE = 0.4;

/** Whether the page draws something large and has next to no text, as a scanned page does and a blank one does not. */
export function isPicture({ width, height, textItems, contentBounds }: PdfPage): boolean {
  const drawn = (contentBounds?.width ?? 0) * (contentBounds?.height ?? 0);
  const characters = textItems.reduce((sum, { text }) => sum + text.trim().length, 0);
  return drawn >= MIN_PICTURE_SHARE * width * height && characters <= MAX_CHARACTERS_ON_PICTURE;
}

/** Control codes and private use characters, which is how a glyph with no Unicode value comes out. */
const UNMAPPED = "[\\0-\\x08\\x0e-\\x1f\\x7f-\\x9f\\ue000-\\uf8ff\\ufffd]";
const HAS_UNMAPPED = new RegExp(UNMAPPED);
/** Before or after a figure, where a minus sign or a bracket would stand, and not between a word and a figure. */
const TOUCHING_FIGURE = new RegExp(
  `(?<!\\p{L}|${UNMAPPED})${UNMAPPED}+(?=[$(]?\\.?\\d)|(?<=\\d)${UNMAPPED}+(?!\\p{L}|${UNMAPPED})`,
  "gu",
);
const ONLY_UNMAPPED = new RegExp(`^${UNMAPPED}+$`);

export const isUnmapped = (text: string): boolean => ONLY_UNMAPPED.test(text);

/** Marks a glyph with no Unicode value where it may be a figure's sign. Elsewhere it is most often a space or a bullet. */
export function markUnmappedSigns(text: string): string {
  return HAS_UNMAPPED.test(text) ? text.replace(TOUCHING_FIGURE, UNREADABLE) : text;
}

/** Too few characters of a font say nothing about it. */
const MIN_SAMPLE = 60;
const MIN_LETTERS = 150;
const MAX_ODD_SHARE = 0.15;
/** English has 38% vowels, and the same text with its letters shifted has about half as many. */
const MIN_VOWEL_SHARE = 0.25;
/** A page is unreadable when this much of its text is garbled. Less is a font of bullets or tick boxes. */
const MIN_GARBLED_SHARE = 0.2;

/** What reports hardly ever print, and what glyph numbers taken for characters are full of. */
const ODD = new RegExp(
  [
    // Code 3 is left out, since it is the space of many fonts that are otherwise mapped.
    `${UNMAPPED}(?<!\\x03)`,
    // Phonetic letters, lone accents, and scripts that no supported market prints: ʮ̡ϓ.
    "[\\u0180-\\u1dff]",
    // A capital or a programmer's sign inside a word: FYjYbiY, 7CBGC@=85H98.
    // Each pattern opens with its rare character, which is several times quicker than looking behind every letter.
    "[A-Z](?<=[a-z].)",
    "[@=\\\\^`{|}~<>\\[\\]](?:(?<=[A-Za-z\\d].)|(?=[A-Za-z\\d]))",
  ].join("|"),
  "g",
);

/** Tickers and abbreviations have few vowels too, so shorter words are not counted. */
const MIN_WORD_LENGTH = 6;
const LETTER = 1;
const VOWEL = 2;
/** The kind of each ASCII character, by its code. */
const KINDS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[aeiou]/i.test(character) ? VOWEL : /[a-z]/i.test(character) ? LETTER : 0;
});

/** This sees every character of a document, so it makes no strings. */
function countInLongWords(text: string): { letters: number; vowels: number } {
  const count = { letters: 0, vowels: 0 };
  let length = 0;
  let vowels = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = code < KINDS.length ? KINDS[code] : 0;
    if (kind) length++;
    if (kind === VOWEL) vowels++;
    if (kind && at < text.length - 1) continue;
    if (length >= MIN_WORD_LENGTH) {
      count.letters += length;
      count.vowels += vowels;
    }
    length = vowels = 0;
  }
  return count;
}

function isGarbled(text: string): boolean {
  if (text.length < MIN_SAMPLE) return false;
  if ((text.match(ODD)?.length ?? 0) > MAX_ODD_SHARE * text.length) return true;
  const { letters, vowels } = countInLongWords(text);
  const isMostlyWords = letters >= Math.max(MIN_LETTERS, text.length / 3);
  return isMostlyWords && vowels < MIN_VOWEL_SHARE * letters;
}

/** The page with each run of a garbled font replaced by one mark, or the same page when it can be read. */
export function withoutGarbledFonts(page: PdfPage): PdfPage {
  const textByFont = new Map<TextItem["fontName"], string>();
  for (const { fontName, text } of page.textItems)
    textByFont.set(fontName, `${textByFont.get(fontName) ?? ""}${text} `);
  const garbled = new Map([...textByFont].filter(([, text]) => isGarbled(text)));
  const lengthOf = (texts: Map<unknown, string>): number => [...texts.values()].join("").length;
  if (garbled.size === 0 || lengthOf(garbled) < MIN_GARBLED_SHARE * lengthOf(textByFont)) return page;
  const textItems = page.textItems.map((item) => (garbled.has(item.fontName) ? { ...item, text: UNREADABLE } : item));
  return { ...page, textItems };
}
