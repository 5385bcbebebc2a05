import { existsSync } from "node:fs";
import { join } from "node:path";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import type { StatementKind } from "../../../src/core/table.ts";
import { callTool } from "../../server/mcp-client.ts";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { readCases, type SearchCase, searchCaseSchema, statementCaseSchema } from "../shared/corpus.ts";
import { report } from "../shared/measure.ts";
import { startMeteredRuntime } from "../shared/metered-runtime.ts";
import { plainInserts, plainSearch } from "../shared/plain-fts.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions, EvalServer } from "./options.ts";

const STATEMENT_KEYWORDS: Partial<Record<StatementKind, string[]>> = {
  balance_sheet: ["consolidated balance sheet", "statement of financial position", "合并资产负债表"],
  income_statement: ["consolidated income statement", "statement of profit or loss", "合并利润表"],
  cash_flow: ["consolidated cash flow statement", "statement of cash flows", "合并现金流量表"],
};

/** Percentages with the right page first, and in the top five. */
const TARGETS: Record<string, [number, number]> = {
  financebench: [70, 95],
  native: [75, 92],
  cross: [0, 80],
  statements: [100, 100],
  questions: [80, 97],
};
const MAX_TOKENS = 1000;

export async function readSearchCases(corpus: string): Promise<SearchCase[]> {
  const statements = (await readCases(corpus, "statements.jsonl", statementCaseSchema)).flatMap((labels) =>
    Object.entries(STATEMENT_KEYWORDS).flatMap(([kind, keywords]) => {
      const page = labels[kind as StatementKind];
      return page
        ? keywords.map(
            (keyword): SearchCase => ({
              ...labels,
              keywords: [keyword],
              matchMode: "ALL",
              pages: [page],
              kind: "statements",
            }),
          )
        : [];
    }),
  );
  return [...(await readCases(corpus, "search.jsonl", searchCaseSchema)), ...statements];
}

export function searchArguments({
  market,
  stockCode,
  reportType,
  keywords,
  matchMode,
}: SearchCase): Record<string, unknown> {
  return { market, stockCode, reportType, keywords, matchMode };
}

/** The share of cases whose answer is among the first `top` pages found. */
function hitRate(cases: SearchCase[], found: Map<SearchCase, number[]>, top: number): number {
  const hits = cases.filter((labelled) =>
    found
      .get(labelled)
      ?.slice(0, top)
      .some((page) => labelled.pages.includes(page)),
  );
  return (100 * hits.length) / cases.length;
}

async function evaluate({ client, library }: EvalServer, cases: SearchCase[], verbose: boolean): Promise<void> {
  const [ours, plain] = [new Map<SearchCase, number[]>(), new Map<SearchCase, number[]>()];
  let mostTokens = 0;
  const baseline = await startMeteredRuntime();
  try {
    let nextId = 1;
    for (const key of await library.listReports()) {
      const texts = (await library.getReport(key)).pages.map(({ text }) => text);
      for (const statement of plainInserts(key, texts, nextId)) await baseline.plain(statement);
      nextId += texts.length;
    }
    for (const labelled of cases) {
      const [text = ""] = await callTool(client, "financialKeywordSearch", searchArguments(labelled));
      const pages = [...text.matchAll(/^report_type: .*\nPage: (\d+)$/gm)].map((match) => Number(match[1]));
      ours.set(labelled, pages);
      plain.set(
        labelled,
        (await baseline.plain<{ page: number }>(plainSearch(labelled))).map(({ page }) => page),
      );
      mostTokens = Math.max(mostTokens, encode(text).length);
      if (verbose && !labelled.pages.includes(pages[0] ?? 0)) {
        console.log(
          `  ${labelled.stockCode} ${labelled.reportType} ${labelled.keywords.join(" | ")}: wanted ${labelled.pages}, found ${pages}`,
        );
      }
    }
  } finally {
    await baseline.stop();
  }

  for (const kind of new Set(cases.map((labelled) => labelled.kind))) {
    const ofKind = cases.filter((labelled) => labelled.kind === kind);
    const rates = (found: Map<SearchCase, number[]>): number[] => [1, 5].map((top) => hitRate(ofKind, found, top));
    const show = (percentages: number[]): string =>
      percentages.map((rate) => `${Number(rate.toFixed(1))}%`).join(" / ");
    const target = TARGETS[kind];
    report(
      `${kind} (${ofKind.length}), right page first / in the top five`,
      `${show(rates(ours))}; plain FTS5 ${show(rates(plain))}`,
      target && { text: show(target), met: rates(ours).every((rate, at) => rate >= (target[at] ?? 0)) },
    );
  }
  report("largest default result", `${mostTokens} tokens`, {
    text: `at most ${MAX_TOKENS}`,
    met: mostTokens <= MAX_TOKENS,
  });
}

export async function run({ corpus, split, verbose, server }: EvalOptions): Promise<void> {
  const inSplit = (cases: SearchCase[]): SearchCase[] => cases.filter(({ stockCode }) => isInSplit(split, stockCode));
  await evaluate(await server(), inSplit(await readSearchCases(corpus)), verbose);
  if (!["printed", "downloads"].every((folder) => existsSync(join(corpus, folder)))) return;
  // Model-labelled cases on those two folders. Each began as an analyst's question, before its pages were looked up.
  const questions = await readCases(join(PACKAGE_ROOT, "scripts/dev/eval"), "search-cases.jsonl", searchCaseSchema);
  await evaluate(await server({ reports: false, printed: true, downloads: true }), inSplit(questions), verbose);
}
