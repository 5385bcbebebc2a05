import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { type ExecaError, execaNode } from "execa";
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

/** Which of a corpus's documents to load. Its company lists are always loaded. */
export interface CorpusParts {
  /** Those listed in reports.csv. Default: true. */
  reports?: boolean;
  /** Those listed in printed/reports.csv. */
  printed?: boolean;
  /** The files in downloads/, which Folio must identify by itself. */
  downloads?: boolean;
}

/** Loads a corpus with the real command. */
export async function loadCorpus(corpus: string, origin: string, parts: CorpusParts = {}): Promise<void> {
  const { reports = true, printed, downloads } = parts;
  const ingest = (args: string[]): Promise<unknown> =>
    execaNode(join(PACKAGE_ROOT, "scripts/folio.mjs"), ["ingest", "--url", origin, ...args], { nodeOptions: [] });
  const lists = join(corpus, "companies");
  if (existsSync(lists)) await ingest(["--companies", ...(await readdir(lists)).map((name) => join(lists, name))]);
  if (reports) await ingest([join(corpus, "reports.csv")]);
  if (printed) await ingest([join(corpus, "printed/reports.csv")]);
  // A download that Folio refuses is a miss for the evaluation to count, so it is shown and the run goes on.
  if (downloads) await ingest([join(corpus, "downloads")]).catch((error: ExecaError) => console.error(error.stderr));
}
