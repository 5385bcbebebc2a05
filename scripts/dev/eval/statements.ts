import { join } from "node:path";
import pMap from "p-map";
import type { Analysis } from "../../../src/core/analysis.ts";
import type { Figure } from "../../../src/core/figure.ts";
import type { ReportKey } from "../../../src/core/identifiers.ts";
import type { Page } from "../../../src/core/page.ts";
import { STATEMENT_KINDS } from "../../../src/core/table.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { linesOf } from "../../../src/extract/lines.ts";
import { findStatements } from "../../../src/extract/outline/statements.ts";
import type { BalanceCheck } from "../../../src/extract/statements/balance.ts";
import { figuresFromTags } from "../../../src/extract/statements/figures.ts";
import { readFromRows } from "../../../src/extract/statements/from-rows.ts";
import { readTables } from "../../../src/extract/statements/tables.ts";
import { ReaderPool } from "../../ingest/readers/pool.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { readCases, statementCaseSchema } from "../shared/corpus.ts";
import { report } from "../shared/measure.ts";
import type { EvalOptions } from "./options.ts";

interface Studied {
  key: ReportKey;
  /** Made with the tags ignored. */
  analysis: Analysis;
  tagged: Figure[];
  balance: BalanceCheck;
}

/** One comparison, and what to print when it fails. */
type Trial = { passed: boolean; what: string };

const nameOf = ({ market, stockCode, reportType }: ReportKey): string => `${market} ${stockCode} ${reportType}`;
const sameFigure = (figures: Figure[] | undefined, { metric, period }: Figure): Figure | undefined =>
  figures?.find((other) => other.metric === metric && other.period === period);

function study(pages: Page[], key: ReportKey): Studied {
  const lines = linesOf(pages);
  const statements = findStatements(pages, lines);
  const untagged = pages.map(({ text, layout }) => ({ text, layout }));
  return {
    key,
    analysis: analyse(untagged, key),
    tagged: figuresFromTags(pages, statements, key),
    balance: readFromRows(readTables(statements, lines, key), key.market).own.balanceCheck,
  };
}

/** The outline and the row reader, judged by labels, by filings' own tags and by the reports' arithmetic. */
export async function run({ corpus, verbose }: Pick<EvalOptions, "corpus" | "verbose">): Promise<void> {
  const score = (what: string, trials: Trial[], target?: number): void => {
    const passed = trials.filter((trial) => trial.passed).length;
    const goal =
      target && trials.length > 0
        ? { text: `at least ${target}%`, met: 100 * passed >= target * trials.length }
        : undefined;
    report(what, `${passed} of ${trials.length}`, goal);
    if (verbose) for (const trial of trials) if (!trial.passed) console.log(`    ${trial.what}`);
  };
  const { items } = await readReportList(join(corpus, "reports.csv"));
  const pool = new ReaderPool();
  const reports = await pMap(
    items,
    async ({ path, claim }) => study((await pool.read([path])).pages, claim as ReportKey),
    {
      concurrency: pool.size,
    },
  ).finally(() => pool.close());
  const byName = new Map(reports.map(({ key, analysis }) => [nameOf(key), analysis]));

  const starts = (await readCases(corpus, "statements.jsonl", statementCaseSchema)).flatMap((labelled) =>
    STATEMENT_KINDS.filter((kind) => labelled[kind]).map((kind) => {
      const page = byName.get(nameOf(labelled))?.outline.statements.find((found) => found.kind === kind)?.page;
      return {
        passed: page === labelled[kind],
        what: `${nameOf(labelled)} ${kind}: page ${page}, not ${labelled[kind]}`,
      };
    }),
  );
  score("statements found on the labelled page", starts, 100);

  const pairs = reports.flatMap(({ key, analysis, tagged }) =>
    tagged.map((tag) => ({
      tag,
      row: sameFigure(analysis.figures, tag),
      what: `${nameOf(key)} ${tag.metric} ${tag.period}`,
    })),
  );
  score(
    "tagged figures that the rows alone return",
    pairs.map(({ row, what }) => ({ passed: Boolean(row), what })),
    92,
  );
  const agreement = pairs
    .filter(({ row }) => row)
    .map(({ tag, row, what }) => ({
      passed: row?.value === tag.value && row.currency === tag.currency && row.page === tag.page,
      what,
    }));
  score("of those, the same value, currency and page", agreement, 99);

  const comparatives = reports.flatMap(({ key, analysis }) =>
    analysis.figures.flatMap((figure) => {
      const earlier =
        figure.period === key.reportType ? undefined : byName.get(nameOf({ ...key, reportType: figure.period }));
      const value = sameFigure(earlier?.figures, figure)?.value;
      return value === undefined
        ? []
        : {
            passed: value === figure.value,
            what: `${nameOf(key)} ${figure.metric}: ${figure.value}, earlier ${value}`,
          };
    }),
  );
  score("comparatives equal to the earlier report's own figure", comparatives);

  const outcomes: Record<BalanceCheck, string> = {
    balanced: "balance sheets that balance",
    footed: "with no total of liabilities, whose two sides agree",
    unbalanced: "that fail, and are withheld",
    unchecked: "that could not be checked",
  };
  for (const [outcome, what] of Object.entries(outcomes)) {
    const names = reports.filter(({ balance }) => balance === outcome).map(({ key }) => nameOf(key));
    report(what, `${names.length} of ${reports.length}`);
    if (verbose && outcome.startsWith("un")) for (const name of names) console.log(`    ${name}`);
  }
}
