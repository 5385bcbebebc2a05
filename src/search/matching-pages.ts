import type { Env } from "../env.ts";
import type { HeldCopy } from "../library/scoped-read.ts";
import { gatherEvidence } from "./evidence.ts";
import { readIndexes } from "./index/read-index.ts";
import { readKeyword, termsNeeded } from "./keyword.ts";

/** By copy and then by keyword, the pages of each document that a search for that keyword alone would find. */
export async function matchingPages(
  env: Env,
  documents: HeldCopy[],
  texts: string[],
): Promise<Map<number, Map<string, number[]>>> {
  const keywords = texts.map(readKeyword);
  const indexes = await readIndexes(env, documents, termsNeeded(keywords));
  return new Map(
    indexes.map(({ report, index }) => {
      const pages = gatherEvidence(index, keywords);
      const matching = (at: number): number[] =>
        pages.filter((page) => page.keywords[at]?.matches).map(({ page }) => page);
      return [report.copy, new Map(texts.map((text, at) => [text, matching(at)]))];
    }),
  );
}
