import { join } from "node:path";
import { z } from "zod";
import { type Figure, rowMetric } from "../../../src/core/figure.ts";
import { isLineMetric } from "../../../src/core/metrics/index.ts";
import { labelledReportSchema, readCases } from "../shared/corpus.ts";
import { analyseReports, nameOf, reportTrials } from "./analysed.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

const RETURNED_PERCENT = 95;
const RIGHT_PERCENT = 99;

const caseSchema = labelledReportSchema.extend({ metric: z.string(), value: z.number(), basis: z.string().optional() });

/**
 * Scores the statement lines that analysis finds against each folder's lines.jsonl. Only printed figures and sums of
 * one column's rows count: a quarter that must be derived from two reports is not returned here.
 */
export async function run({
  corpus,
  split,
  verbose,
}: Pick<EvalOptions, "corpus" | "split" | "verbose">): Promise<void> {
  for (const folder of ["printed", "downloads"]) {
    const all = await readCases(corpus, join(folder, "lines.jsonl"), caseSchema);
    const cases = all.filter(({ stockCode }) => isInSplit(split, stockCode));
    if (cases.length === 0) continue;
    // Some of the reports that the downloads' labels name are in the corpus's own list.
    const folders = folder === "downloads" ? [join(corpus, folder, "cn"), corpus] : [join(corpus, folder)];
    const reports: { name: string; figures: Figure[] }[] = [];
    for (const place of folders) {
      if (cases.every((labelled) => reports.some(({ name }) => name === nameOf(labelled)))) break;
      reports.push(
        ...(await analyseReports(place, split, ({ key, analysis }) => ({
          name: nameOf(key),
          figures: analysis.figures,
        }))),
      );
    }
    // A full report is preferred to its summary, as it is in a store.
    reports.sort((a, b) => b.figures.length - a.figures.length);
    const results = cases.map((labelled) => {
      const { metric, reportType, basis, value } = labelled;
      const name = isLineMetric(metric) ? metric : rowMetric(metric);
      const isQuarter = basis === "quarter" && !reportType.endsWith("q1");
      const found = reports
        .find((report) => report.name === nameOf(labelled))
        ?.figures.filter(
          (figure) => figure.metric === name && figure.period === reportType && Boolean(figure.isQuarter) === isQuarter,
        );
      const values = [...new Set(found?.map((figure) => figure.value))];
      const what = `${nameOf(labelled)} ${metric} ${basis ?? ""}: ${values.join(", ") || "nothing"}, labelled ${value}`;
      return { isReturned: values.length === 1, isRight: values[0] === value, what };
    });
    const returned = results.map(({ isReturned, what }) => ({ passed: isReturned, what }));
    const right = results
      .filter(({ isReturned }) => isReturned)
      .map(({ isRight, what }) => ({ passed: isRight, what }));
    reportTrials(`${folder}: lines returned`, returned, verbose, RETURNED_PERCENT);
    reportTrials(`${folder}: returned lines right`, right, verbose, RIGHT_PERCENT);
  }
}
