import { z } from "zod";
import { textsOf } from "../../server/mcp-client.ts";
import { labelledReportSchema, readCases } from "../shared/corpus.ts";
import { report } from "../shared/measure.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

const RIGHT_PERCENT = 90;

const caseSchema = labelledReportSchema.extend({
  formula: z.string(),
  answer: z.number(),
  decimals: z.number(),
  scale: z.number(),
});
const answerSchema = z.object({ figures: z.array(z.object({ value: z.number() })) });

/** Scores formulas.jsonl, one call of getFinancialMetrics a question. A value is right when it rounds to the answer. */
export async function run({ corpus, split, verbose, server }: EvalOptions): Promise<void> {
  const cases = (await readCases(corpus, "formulas.jsonl", caseSchema)).filter(({ stockCode }) =>
    isInSplit(split, stockCode),
  );
  if (cases.length === 0) return report("labelled formulas", "none");
  const { client } = await server();
  let right = 0;
  let wrong = 0;
  for (const { market, stockCode, reportType, formula, answer, decimals, scale } of cases) {
    const result = await client.callTool({
      name: "getFinancialMetrics",
      arguments: { market, stockCodes: [stockCode], reportTypes: [reportType], metrics: [formula] },
    });
    const [text = ""] = textsOf(result);
    const [figure] = result.isError ? [] : answerSchema.parse(JSON.parse(text)).figures;
    const isRight = figure && Number((figure.value / scale).toFixed(decimals)) === answer;
    if (isRight) right += 1;
    else if (figure) wrong += 1;
    if (!isRight && verbose) console.log(`  ${stockCode} ${reportType} ${formula} is ${answer}: ${text}`);
  }
  const met = 100 * right >= RIGHT_PERCENT * cases.length;
  report("formulas right in one call", `${right} of ${cases.length}`, { text: `at least ${RIGHT_PERCENT}%`, met });
  report("formulas wrong", String(wrong), { text: "none", met: wrong === 0 });
}
