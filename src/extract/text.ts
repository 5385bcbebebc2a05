import { fold } from "../core/fold.ts";

export const HAN = /\p{Script=Han}/u;

/** Folded and without spaces, since typesetting puts them inside words: "Incom e", "資 產". */
export function squash(text: string): string {
  return fold(text).replace(/\s+/g, "");
}

export const latinLetters = (squashed: string): string => squashed.replace(/[^a-z]/g, "");
export const hanLetters = (squashed: string): string => squashed.replace(/\P{Script=Han}/gu, "");

/** A pattern for squashed text. The spaces in its alternatives are only there to be read. */
export function anywhere(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join("|").replaceAll(" ", ""));
}

/** The same, where one alternative must be the whole text. */
export function whole(...alternatives: string[]): RegExp {
  return anywhere(`^(?:${alternatives.join("|")})$`);
}
