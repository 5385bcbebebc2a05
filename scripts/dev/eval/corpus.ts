import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { execaNode } from "execa";
import { z } from "zod";
import { MARKETS } from "../../../src/core/identifiers.ts";
import { STATEMENT_KINDS } from "../../../src/core/table.ts";
import { MATCH_MODES } from "../../../src/search/keyword.ts";
import { PACKAGE_ROOT } from "../../server/package.ts";

export const labelledReportSchema = z.object({
  market: z.enum(MARKETS),
  stockCode: z.string(),
  reportType: z.string(),
});

export const searchCaseSchema = labelledReportSchema.extend({
  keywords: z.array(z.string()),
  matchMode: z.enum(MATCH_MODES),
  pages: z.array(z.number()),
  kind: z.string(),
});
export type SearchCase = z.infer<typeof searchCaseSchema>;

export const statementCaseSchema = labelledReportSchema.extend(
  Object.fromEntries(STATEMENT_KINDS.map((kind) => [kind, z.number().optional()])) as Record<
    (typeof STATEMENT_KINDS)[number],
    z.ZodOptional<z.ZodNumber>
  >,
);

/** The labelled cases in one of a corpus's JSON Lines files; none when it has no such file. */
export async function readCases<Schema extends z.ZodType>(
  corpus: string,
  file: string,
  schema: Schema,
): Promise<z.infer<Schema>[]> {
  const path = join(corpus, file);
  const lines = existsSync(path) ? (await readFile(path, "utf8")).split("\n") : [];
  return lines.filter((line) => line.trim() !== "").map((line) => schema.parse(JSON.parse(line)));
}

/** Loads a corpus's company lists and reports with the real command. */
export async function loadCorpus(corpus: string, origin: string): Promise<void> {
  const ingest = (args: string[]): Promise<unknown> =>
    execaNode(join(PACKAGE_ROOT, "scripts/folio.mjs"), ["ingest", "--url", origin, ...args], { nodeOptions: [] });
  const lists = join(corpus, "companies");
  if (existsSync(lists)) await ingest(["--companies", ...(await readdir(lists)).map((name) => join(lists, name))]);
  await ingest([join(corpus, "reports.csv")]);
}
