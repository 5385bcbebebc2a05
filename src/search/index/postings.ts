import { INDEX_BUCKETS } from "../../core/upload.ts";
import { Place } from "./page-terms.ts";

/** A document's index is stored in several rows, so that a search parses only those that hold its terms. */
export function bucketOf(term: string): number {
  let hash = 0;
  for (let index = 0; index < term.length; index++) hash = (Math.imul(hash, 31) + term.charCodeAt(index)) | 0;
  return (hash >>> 0) % INDEX_BUCKETS;
}

/** A term's occurrences in a report, ascending; each is `position * Place.range + place`. */
export type Postings = number[];

export const toPosting = (position: number, place: number): number => position * Place.range + place;
export const positionOf = (posting: number): number => Math.floor(posting / Place.range);
export const placeOf = (posting: number): number => posting % Place.range;

// Each posting is written as its difference from the one before, in base 45, lowest digit first. A number's last digit
// is one of "#" to "O", and its others come from the next 45 characters, skipping the backslash so JSON escapes nothing.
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
