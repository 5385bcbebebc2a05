// Decides what became of each sentence between two printings of a chapter.
import { diffArrays } from "diff";
import { CELL_SEPARATOR } from "../core/page.ts";
import { keyOf, type Sentence } from "./sentences.ts";

export type Change = "added" | "removed" | "changed" | "unchanged";

export interface Passage {
  change: Change;
  /** The earlier report's sentences, and the later one's. An unchanged passage has only the later. */
  from: Sentence[];
  to: Sentence[];
}

export interface Piece {
  text: string;
  change?: "added" | "removed";
}

/** A shorter text may turn up inside another by chance. */
const MIN_KEY_TO_FIND_INSIDE = 24;
/** The share of their word pairs that two sentences must have in common to be one sentence, reworded. */
const MIN_SIMILARITY = 0.4;
/** The rows of one table share many words, so two of them are one row only when nearly all of their words agree. */
const MIN_ROW_SIMILARITY = 0.9;
/** A word pair in more sentences than this tells nothing, and would make the pairing quadratic. */
const MAX_SENTENCES_PER_PAIR = 60;
const MAX_PASSAGE_CHARACTERS = 1000;
/** Past this many edits a redline of two sentences is unreadable, and costly. */
const MAX_EDITS = 400;
/** A number, a Latin word, or any other one character, each with the space after it. */
const WORD = /(?:-?\d+(?:[.,]\d+)*|\p{sc=Latin}+|\S)\s*/gu;

export const textOf = (sentences: Sentence[]): string =>
  sentences
    .map(({ text }) => text)
    .join(" ")
    .replace(/(?<=[。！？；]) /g, "");

/** The sentences that the other side lacks. One that moved, or was only split or joined differently, is still there. */
function missingFrom(other: Sentence[], sentences: Sentence[]): Sentence[] {
  const keys = new Set(other.map(({ key }) => key));
  const whole = other.map(({ key }) => key).join("");
  // "Sales rose by 12" is not found in "Sales rose by 125", nor a sentence in a longer one that qualifies it.
  const boundaries = new Set<number>([0]);
  let end = 0;
  for (const { key } of other) {
    end += key.length;
    boundaries.add(end);
  }
  const ownKeys = new Set(sentences.map(({ key }) => key));
  const isRun = (key: string): boolean => {
    const at = key.length >= MIN_KEY_TO_FIND_INSIDE ? whole.indexOf(key) : -1;
    return at >= 0 && boundaries.has(at) && boundaries.has(at + key.length);
  };
  /** Whether it and its neighbours, joined, are one sentence or a run of sentences of the other side. */
  const isPartOfRun = (at: number): boolean =>
    [2, 3].some((count) =>
      Array.from({ length: count }, (_, before) => sentences.slice(Math.max(0, at - before), at - before + count)).some(
        (run) => {
          const joined = run.map(({ key }) => key).join("");
          return !ownKeys.has(joined) && (keys.has(joined) || isRun(joined));
        },
      ),
    );
  return sentences.filter(({ key }, at) => !keys.has(key) && !isRun(key) && !isPartOfRun(at));
}

/** Numbers are left out, so that a sentence or a row with new amounts pairs with its earlier self. */
function wordPairs({ text }: Sentence): Set<string> {
  const words = (text.match(WORD) ?? []).map(keyOf).filter((word) => /\p{L}/u.test(word));
  return new Set(words.length === 1 ? words : words.slice(1).map((word, at) => `${words[at]} ${word}`));
}

/** For each added sentence that rewords a removed one, that one. The most alike pair off first, and then those in order. */
function pairUp(removed: Sentence[], added: Sentence[]): Map<Sentence, Sentence> {
  const removedPairs = removed.map(wordPairs);
  const sentencesWithPair = new Map<string, number[]>();
  for (const [at, pairs] of removedPairs.entries()) {
    for (const pair of pairs) sentencesWithPair.get(pair)?.push(at) ?? sentencesWithPair.set(pair, [at]);
  }
  const candidates = added.flatMap((sentence, addedAt) => {
    const pairs = wordPairs(sentence);
    const minSimilarity = sentence.text.includes(CELL_SEPARATOR) ? MIN_ROW_SIMILARITY : MIN_SIMILARITY;
    const sharingRarePairs = [...pairs]
      .map((pair) => sentencesWithPair.get(pair) ?? [])
      .filter(({ length }) => length <= MAX_SENTENCES_PER_PAIR);
    return [...new Set(sharingRarePairs.flat())].flatMap((removedAt) => {
      const earlier = removedPairs[removedAt] as Set<string>;
      const similarity = (2 * [...pairs].filter((pair) => earlier.has(pair)).length) / (pairs.size + earlier.size);
      const distance = Math.abs(addedAt / added.length - removedAt / removed.length);
      return similarity >= minSimilarity
        ? { sentence, earlier: removed[removedAt] as Sentence, similarity, distance }
        : [];
    });
  });
  const paired = new Map<Sentence, Sentence>();
  const taken = new Set<Sentence>();
  for (const { sentence, earlier } of candidates.sort(
    (a, b) => b.similarity - a.similarity || a.distance - b.distance,
  )) {
    if (paired.has(sentence) || taken.has(earlier)) continue;
    paired.set(sentence, earlier);
    taken.add(earlier);
  }
  return paired;
}

/** Joins neighbouring sentences of one paragraph that were all added, all removed or all left alone. */
function joinRuns(single: Passage[]): Passage[] {
  const passages: Passage[] = [];
  for (const next of single) {
    const last = passages.at(-1);
    const side = next.change === "removed" ? "from" : "to";
    const isSameRun =
      last?.change === next.change &&
      next.change !== "changed" &&
      last[side][0]?.paragraph === next[side][0]?.paragraph;
    if (isSameRun && textOf([...last[side], ...next[side]]).length <= MAX_PASSAGE_CHARACTERS)
      last[side].push(...next[side]);
    else passages.push(next);
  }
  return passages;
}

/** The later printing's passages in order, with each removed one after the sentence that it used to follow. */
export function comparePassages(from: Sentence[], to: Sentence[]): Passage[] {
  const [lost, gained] = [missingFrom(to, from), missingFrom(from, to)];
  const reworded = pairUp(lost, gained);
  const successors = new Map([...reworded].map(([later, earlier]) => [earlier, later]));
  const [lostSet, gainedSet] = [new Set(lost), new Set(gained)];

  const byKey = new Map(to.map((sentence) => [sentence.key, sentence]));
  const removedAfter = new Map<Sentence | undefined, Passage[]>();
  let anchor: Sentence | undefined;
  for (const sentence of from) {
    if (!lostSet.has(sentence) || successors.has(sentence))
      anchor = successors.get(sentence) ?? byKey.get(sentence.key) ?? anchor;
    else {
      const passage: Passage = { change: "removed", from: [sentence], to: [] };
      removedAfter.get(anchor)?.push(passage) ?? removedAfter.set(anchor, [passage]);
    }
  }
  const inOrder = to.flatMap((sentence): Passage[] => {
    const earlier = reworded.get(sentence);
    const change = earlier ? "changed" : gainedSet.has(sentence) ? "added" : "unchanged";
    return [{ change, from: earlier ? [earlier] : [], to: [sentence] }, ...(removedAfter.get(sentence) ?? [])];
  });
  return joinRuns([...(removedAfter.get(undefined) ?? []), ...inOrder]);
}

/** A passage word by word, as a redline shows it. */
export function piecesOf({ change, from, to }: Passage): Piece[] {
  const [before, after] = [textOf(from), textOf(to)];
  if (change !== "changed") return [{ text: before || after, change: change === "unchanged" ? undefined : change }];
  const wordsOf = (text: string): string[] => text.match(WORD) ?? [];
  const comparator = (a: string, b: string): boolean => a.trim().normalize("NFKC") === b.trim().normalize("NFKC");
  const edits = diffArrays(wordsOf(before), wordsOf(after), { comparator, maxEditLength: MAX_EDITS });
  if (!edits)
    return [
      { text: before, change: "removed" },
      { text: after, change: "added" },
    ];
  return edits.map(({ value, added, removed }) => ({
    text: value.join(""),
    change: added ? "added" : removed ? "removed" : undefined,
  }));
}

/** How many characters a passage adds and removes. */
export function sizeOf(passage: Passage): number {
  return piecesOf(passage).reduce((sum, { text, change }) => sum + (change ? text.length : 0), 0);
}

export function countChanges(passages: Passage[]): Record<Change, number> {
  const counts = { added: 0, removed: 0, changed: 0, unchanged: 0 };
  for (const { change } of passages) counts[change]++;
  return counts;
}
