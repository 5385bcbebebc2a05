import { z } from "zod";
import { textsOf } from "../../server/mcp-client.ts";
import { labelledReportSchema, readCases } from "../shared/corpus.ts";
import { report } from "../shared/measure.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

const RIGHT_PERCENT = 99;
const RETURNED_PERCENT = 92;

const figureSchema = z.object({ value: z.number(), currency: z.string().nullable(), page: z.number() });
const caseSchema = labelledReportSchema.extend({ metric: z.string(), ...figureSchema.shape });
const answerSchema = z.object({ figures: z.array(figureSchema) });

/** Scores getFinancialMetrics on figures.jsonl. A figure is right when its value, sign, currency and page all are. */
export async function run({ corpus, split, verbose, server }: EvalOptions): Promise<void> {
  const all = await readCases(corpus, "figures.jsonl", caseSchema);
  const cases = all.filter(({ stockCode }) => isInSplit(split, stockCode));
  if (cases.length === 0) return report("labelled figures", "none");
  const { client } = await server();
  let returned = 0;
  let right = 0;
  for (const { market, stockCode, reportType, metric, value, currency, page } of cases) {
    const result = await client.callTool({
      name: "getFinancialMetrics",
      arguments: { market, stockCodes: [stockCode], reportTypes: [reportType], metrics: [metric] },
    });
    const [text = ""] = textsOf(result);
    const [figure] = result.isError ? [] : answerSchema.parse(JSON.parse(text)).figures;
    if (figure) returned += 1;
    if (figure?.value === value && figure.currency === currency && figure.page === page) right += 1;
    else if (verbose)
      console.log(`  ${stockCode} ${reportType} ${metric} is ${value} ${currency}, page ${page}: ${text}`);
  }
  const reportShare = (what: string, part: number, whole: number, least: number): void =>
    report(what, `${part} of ${whole}`, { text: `at least ${least}%`, met: part > 0 && 100 * part >= least * whole });
  reportShare("labelled figures returned", returned, cases.length, RETURNED_PERCENT);
  reportShare("returned figures right", right, returned, RIGHT_PERCENT);
}
