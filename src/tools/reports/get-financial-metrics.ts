import { z } from "zod";
import { saveDataIfRoom } from "../../charts/data/store.ts";
import { hasChinese } from "../../core/fold.ts";
import { type Fault, Refusal, refuse } from "../../core/refusal.ts";
import { cautionsFor } from "../../figures/cautions.ts";
import { loadedPeriodsOf, readCells, withoutEmptyStart } from "../../figures/cells.ts";
import {
  type Entry,
  keywordsNeeded,
  metricsNeeded,
  parseEntry,
  readsQuarters,
  withEntrySettled,
} from "../../figures/entries.ts";
import { MAX_FORMULA_LENGTH } from "../../figures/formula/parse.ts";
import { periodsRead } from "../../figures/formula/periods-read.ts";
import { METRICS } from "../../figures/metrics.ts";
import { isValue } from "../../figures/reading.ts";
import { BASES } from "../../figures/reports.ts";
import { addMentions, chooseSubjects, type Subject } from "../../figures/subjects.ts";
import { retryIfCopyChanged } from "../../library/lookup-error.ts";
import { type Arguments, defineTool, type ToolContext } from "../define/define-tool.ts";
import { companyFaults, findNamedCompanies } from "./metrics/companies.ts";
import { layOut } from "./metrics/dataset.ts";
import { listCells, unlessEmpty } from "./metrics/listing.ts";
import { notesOf } from "./metrics/notes.ts";
import { chooseColumns, earlierYears, parsePeriod, periodFaults } from "./metrics/periods.ts";
import {
  asReason,
  entryChecker,
  gapExplainer,
  keywordFaults,
  repeatedNameFaults,
  syntaxFaults,
} from "./metrics/problems.ts";
import { warningsOf } from "./metrics/warnings.ts";
import { WORDS } from "./metrics/words.ts";
import { optionalMarket, reportType, stockCode } from "./parameters.ts";

const MAX_FIGURES = 6000;

const parameters = {
  stockCodes: z.array(stockCode).min(1).max(10).describe('1 to 10 codes or names. Example: ["600519"]'),
  metrics: z
    .array(z.string().max(MAX_FORMULA_LENGTH))
    .min(1)
    .max(30)
    .describe(
      `Up to 30, each one of: ${METRICS.join(" ")}; or a statement row's label; or a formula: + - * / ^, [row label], ` +
        'abs(x) prev(x,2) avg(x) growth(x) qoq(x) mentions("word"). Chinese names give a Chinese chart. ' +
        'Example: ["revenue","营业外支出","days=365*avg(inventory)/cost_of_revenue"]',
    ),
  reportTypes: z
    .array(reportType)
    .max(60)
    .optional()
    .describe('Default: all annual reports, or 12 quarters. Years before a report work too. Example: ["2024a4"]'),
  basis: z
    .enum(BASES)
    .default("reported")
    .describe("Default: year to date. With quarter, h2 is Q2 and a4 is Q4. Example: quarter"),
  restated: z.boolean().default(false).describe("As last reported, not first. Example: true"),
  market: optionalMarket,
};

/** The entries that some company's reports give a meaning to, and a fault for each of the others. */
async function sortEntries(
  { env }: ToolContext,
  entries: Entry[],
  subjects: Subject[],
): Promise<[Entry[], Map<Entry, Fault>]> {
  const reports = subjects.flatMap((subject) => subject.reports);
  const latest = subjects.flatMap(({ documents }) => [...documents.values()].slice(-2));
  const faults = new Map<Entry, Fault>();
  const faultOf = entryChecker(env, reports, latest);
  for (const [index, entry] of entries.entries()) {
    const fault = await faultOf(entry, "metrics", index);
    if (fault) faults.set(entry, fault);
  }
  const isFirstOfName = (entry: Entry, index: number): boolean =>
    entries.findIndex(({ name }) => name === entry.name) === index;
  const sound = entries.filter((entry, index) => !faults.has(entry) && isFirstOfName(entry, index));
  const isPrinted = (key: string): boolean => reports.some(({ figures }) => figures.has(key));
  return [sound.map((entry) => withEntrySettled(entry, isPrinted)), faults];
}

async function answer(args: Arguments<typeof parameters>, context: ToolContext): Promise<object> {
  const { env } = context;
  const { basis, restated } = args;
  const readingOptions = { basis, restated };
  const words = WORDS[args.metrics.some(hasChinese) ? "zh" : "en"];
  const given = args.metrics.map(parseEntry);
  const asked = (args.reportTypes ?? []).flatMap((text) => parsePeriod(text, basis) ?? []);

  const named = await findNamedCompanies(env, args.stockCodes, args.market, metricsNeeded(given));
  const { unknown } = named;
  const script = words.language === "zh" ? "chinese" : "latin";
  const subjects = chooseSubjects(named.found, named.figures, {
    ids: asked,
    withReleases: readsQuarters(given, basis),
    script,
  });
  const [entries, faultOf] = await sortEntries(context, given, subjects);
  const faults = [...repeatedNameFaults(given), ...keywordFaults(given), ...periodFaults(args.reportTypes, basis)];
  if (subjects.length === 0 || entries.length === 0 || faults.length > 0) {
    // Without a company, a label cannot be told from a mistake.
    const entryFaults = subjects.length > 0 ? [...faultOf.values()] : syntaxFaults(given);
    throw new Refusal([...companyFaults(unknown, args.stockCodes), ...entryFaults, ...faults]);
  }

  const columns = chooseColumns(env, subjects, asked, basis);
  if (subjects.length * columns.length * entries.length > MAX_FIGURES) {
    refuse(
      `The call asks for ${subjects.length * columns.length * entries.length} figures, over the limit of ${MAX_FIGURES}.`,
      "Ask for fewer 'stockCodes', 'metrics' or 'reportTypes' in each call.",
    );
  }
  const counting = entries.filter((entry) => keywordsNeeded([entry]).length > 0);
  const periods = counting.flatMap(({ expression }) =>
    columns.flatMap(({ period }) => (expression ? periodsRead(expression, period, basis) : [])),
  );
  await addMentions(env, subjects, keywordsNeeded(counting), periods);

  const isDefault = asked.length === 0;
  const all = readCells(subjects, columns, entries, readingOptions);
  const cells = isDefault && basis !== "reported" ? withoutEmptyStart(all, loadedPeriodsOf(subjects)) : all;
  const earlier = isDefault && basis === "reported" ? earlierYears(cells) : [];
  const cautions = cautionsFor(cells, readingOptions);
  const warnings = warningsOf(cautions);
  if (columns.length === 1 && earlier.length > 0) {
    const years = JSON.stringify([...earlier, ...columns.map(({ name }) => name)]);
    warnings.push(
      `Only one annual report is loaded, but it prints earlier years. For a trend, call getFinancialMetrics with 'reportTypes' ${years}.`,
    );
  }

  const layout = layOut(cells, { readingOptions, words, context });
  const dataset = {
    ...layout.dataset,
    warnings: unlessEmpty(warnings),
    notes: unlessEmpty(notesOf(cautions, cells, basis, words)),
  };
  const gaps = cells.flatMap(({ reading }) => (isValue(reading) ? [] : reading));
  const [saved, explain] = await Promise.all([saveDataIfRoom(context, dataset), gapExplainer(env, gaps, subjects)]);
  const { figures, missing } = listCells(cells, { layout, dataUrl: saved.url, explain });
  return {
    data_id: saved.dataId,
    url: saved.url,
    basis: basis === "reported" ? undefined : basis,
    figures,
    missing: [
      ...unknown.map(({ stockCode, fault }) => ({ stockCode, reason: asReason(fault) })),
      ...[...faultOf].map(([entry, fault]) => ({ metric: entry.name, reason: asReason(fault) })),
      ...missing,
    ],
    earlierPeriods: unlessEmpty(earlier),
    warnings: unlessEmpty([...warnings, ...saved.warnings]),
    expires_at: saved.expiresAt,
  };
}

export const getFinancialMetrics = defineTool({
  name: "getFinancialMetrics",
  title: "Get cited figures",
  description:
    "Statement figures, ratios and formulas, each with its page and url, and a data_id that any chart tool draws: " +
    "never retype or compute them. Whole currency units or percent.",
  readOnly: true,
  idempotent: true,
  parameters,
  // With sound arguments `run` reports these, together with the companies that are not loaded.
  check: ({ metrics = [], reportTypes, basis }, faulty) =>
    Object.keys(faulty).length > 0
      ? [...syntaxFaults(metrics.map(parseEntry)), ...periodFaults(reportTypes, basis)]
      : [],
  run: async (args, context) => ({ texts: [JSON.stringify(await retryIfCopyChanged(() => answer(args, context)))] }),
});
