import { createHash } from "node:crypto";
import type { Client } from "@modelcontextprotocol/client";
import type { Document, StoredDocument } from "../../../../src/core/document.ts";
import type { LibraryClient } from "../../../library/client.ts";
import { callTool } from "../../../server/mcp-client.ts";

const valuesOf = ({ analysis }: Document): string =>
  analysis.figures
    .map(({ metric, period, value }) => `${metric} ${period} ${value}`)
    .sort()
    .join();

const cellsOf = ({ analysis }: Document): string =>
  JSON.stringify(analysis.tables.map(({ rows }) => rows.map(({ cells }) => cells.map((cell) => cell?.value))));

/** What a stored document lacks of the one that was loaded. `word` is on every one of its pages. */
export async function missingParts(
  { library, mcp }: { library: LibraryClient; mcp: Client },
  stored: StoredDocument,
  expected: Document,
  word: string,
): Promise<string[]> {
  const read = await library.getDocument(stored.id);
  if (!read) return ["everything"];
  const search = { keywords: [word], stockCode: stored.stockCode, reportType: stored.id, size: 1 };
  const [, summary = "{}"] = await callTool(mcp, "financialKeywordSearch", search);
  const hash = createHash("sha256");
  for (const original of stored.originals ?? []) {
    for await (const bytes of (await library.getOriginal(original)) ?? []) hash.update(bytes);
  }
  const isWhole = {
    pages: read.pages.map(({ text }) => text).join() === expected.pages.map(({ text }) => text).join(),
    tables: read.analysis.tables.length > 0 && cellsOf(read) === cellsOf(expected),
    figures: read.analysis.figures.length > 0 && valuesOf(read) === valuesOf(expected),
    index: JSON.parse(summary).total === expected.pages.length,
    original: hash.digest("hex") === expected.header.sourceHash,
  };
  return Object.entries(isWhole).flatMap(([part, isThere]) => (isThere ? [] : part));
}
