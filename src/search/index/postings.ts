import { INDEX_BUCKETS } from "../../core/upload.ts";
import { Place } from "./page-terms.ts";

export function bucketOf(term: string): number {
  let hash = 0;
  for (let index = 0; index < term.length; index++) hash = (Math.imul(hash, 31) + term.charCodeAt(index)) | 0;
  return (hash >>> 0) % INDEX_BUCKETS;
}

/** A term's occurrences in a report, ascending; each is `position * Place.range + place`. */
export type Postings = number[];

export const positionOf = (posting: number): number => Math.floor(posting / Place.range);
export const placeOf = (posting: number): number => posting % Place.range;

// Differences are written in base 45 with characters that JSON need not escape: "#" to "O" end a number.
const BASE = 45;
const FIRST_DIGIT = 35;
const BACKSLASH = 92;

export function encodePostings(postings: Postings): string {
  let text = "";
  let previous = 0;
  for (const posting of postings) {
    let rest = posting - previous;
    previous = posting;
    for (; rest >= BASE; rest = Math.floor(rest / BASE)) {
      const code = FIRST_DIGIT + BASE + (rest % BASE);
      text += String.fromCharCode(code < BACKSLASH ? code : code + 1);
    }
    text += String.fromCharCode(FIRST_DIGIT + rest);
  }
  return text;
}

export function decodePostings(text: string): Postings {
  const postings: Postings = [];
  let posting = 0;
  let scale = 1;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const digit = (code > BACKSLASH ? code - 1 : code) - FIRST_DIGIT;
    posting += (digit % BASE) * scale;
    if (digit >= BASE) scale *= BASE;
    else {
      postings.push(posting);
      scale = 1;
    }
  }
  return postings;
}
