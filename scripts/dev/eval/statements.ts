import type { Analysis } from "../../../src/core/analysis.ts";
import type { Figure } from "../../../src/core/figure.ts";
import type { ReportKey } from "../../../src/core/identifiers.ts";
import { isLineMetric } from "../../../src/core/metrics/index.ts";
import { STATEMENT_KINDS } from "../../../src/core/table.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { linesOf } from "../../../src/extract/lines.ts";
import { findStatements } from "../../../src/extract/outline/statements.ts";
import { readTags, statementFacts } from "../../../src/extract/statements/from-tags.ts";
import { readCases, statementCaseSchema } from "../shared/corpus.ts";
import { type AnalysedReport, analyseReports, nameOf, reportTrials } from "./analysed.ts";
import { isInSplit } from "./held-out.ts";
import type { EvalOptions } from "./options.ts";

/** A report as its rows alone give it, and the figures that its tags give. */
interface Studied extends Pick<Analysis, "outline" | "figures" | "missing"> {
  key: ReportKey;
  tagged: Figure[];
}

const sameFigure = (figures: Figure[] | undefined, { metric, period, isQuarter }: Figure): Figure | undefined =>
  figures?.find((other) => other.metric === metric && other.period === period && other.isQuarter === isQuarter);

function study({ key, pages, analysis }: AnalysedReport): Studied {
  const facts = statementFacts(pages, findStatements(pages, linesOf(pages)));
  const untagged = pages.map(({ text, layout }) => ({ text, layout }));
  const { outline, figures, missing } = facts.length > 0 ? analyse(untagged, key) : analysis;
  const own = { reportType: key.reportType, end: analysis.periodEnd ?? "" };
  const tagged = readTags(facts, own, pages, []).flatMap(({ lines, ...period }) =>
    Object.entries(lines).flatMap(([metric, line]) => (line ? { metric, ...period, ...line } : [])),
  );
  return { key, outline, figures: figures.filter(({ metric }) => isLineMetric(metric)), missing, tagged };
}

/** The outline and the row reader, judged by labels, by filings' own tags and by the reports' arithmetic. */
export async function run({
  corpus,
  split,
  verbose,
}: Pick<EvalOptions, "corpus" | "split" | "verbose">): Promise<void> {
  const reports = await analyseReports(corpus, split, study);
  const byName = new Map(reports.map((report) => [nameOf(report.key), report]));

  const cases = await readCases(corpus, "statements.jsonl", statementCaseSchema);
  const starts = cases
    .filter(({ stockCode }) => isInSplit(split, stockCode))
    .flatMap((labelled) =>
      STATEMENT_KINDS.filter((kind) => labelled[kind]).map((kind) => {
        const page = byName.get(nameOf(labelled))?.outline.statements.find((found) => found.kind === kind)?.page;
        return {
          passed: page === labelled[kind],
          what: `${nameOf(labelled)} ${kind}: page ${page}, not ${labelled[kind]}`,
        };
      }),
    );
  reportTrials("statements found on the labelled page", starts, verbose, 100);

  const pairs = reports.flatMap(({ key, figures, tagged }) =>
    tagged.map((tag) => ({ tag, row: sameFigure(figures, tag), what: `${nameOf(key)} ${tag.metric} ${tag.period}` })),
  );
  const returned = pairs.map(({ row, what }) => ({ passed: Boolean(row), what }));
  reportTrials("tagged figures that the rows alone return", returned, verbose, 92);
  const agreement = pairs.flatMap(({ tag, row, what }) =>
    row ? { passed: row.value === tag.value && row.currency === tag.currency && row.page === tag.page, what } : [],
  );
  reportTrials("of those, the same value, currency and page", agreement, verbose, 99);

  const comparatives = reports.flatMap(({ key, figures }) =>
    figures.flatMap((figure) => {
      const earlier =
        figure.period === key.reportType ? undefined : byName.get(nameOf({ ...key, reportType: figure.period }));
      const value = sameFigure(earlier?.figures, figure)?.value;
      const what = `${nameOf(key)} ${figure.metric} ${figure.period}: ${figure.value}, earlier ${value}`;
      return value === undefined ? [] : { passed: value === figure.value, what };
    }),
  );
  reportTrials("comparatives equal to the earlier report's own figure", comparatives, verbose);

  const TOTALS = ["total_assets", "total_liabilities", "total_equity"];
  const sheets = reports.map(({ key, missing }) => {
    const withheld = missing.find(({ metric }) => TOTALS.includes(metric));
    return { passed: !withheld, what: `${nameOf(key)}: ${withheld?.reason}` };
  });
  reportTrials("balance sheets that give assets, liabilities and equity", sheets, verbose);
}
