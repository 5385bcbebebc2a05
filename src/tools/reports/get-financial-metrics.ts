import { z } from "zod";
import { saveData } from "../../charts/data/store.ts";
import { hasChinese } from "../../core/fold.ts";
import { type Market, parseReportType } from "../../core/identifiers.ts";
import { type Fault, quote, Refusal } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { choosePeriods, distinct, readCells, subjectsOf } from "../../figures/cells.ts";
import { METRICS, parseMetric } from "../../figures/metrics.ts";
import type { CompanyReports } from "../../figures/reading.ts";
import { warningsFor } from "../../figures/warnings.ts";
import { findCompaniesDocuments } from "../../library/catalog.ts";
import { readFigures } from "../../library/figures.ts";
import { LookupError, retryIfCopyChanged } from "../../library/lookup-error.ts";
import { defineTool } from "../define/define-tool.ts";
import { explainLookup } from "../explain-lookup.ts";
import { toDataset } from "./metrics/dataset.ts";
import { listCells } from "./metrics/listing.ts";
import { WORDS } from "./metrics/words.ts";
import { optionalMarket, reportType, stockCode } from "./parameters.ts";

const USE_A_METRIC = `Use: ${METRICS.join(", ")}. Find any other figure with financialKeywordSearch.`;
const USE_A_REPORT_TYPE = 'Use the fiscal year plus a4 (annual), h2 (half-year), q1 or q3. Example: ["2024a4"]';

function nameFaults({ metrics = [], reportTypes = [] }: { metrics?: string[]; reportTypes?: string[] }): Fault[] {
  const unknown = (name: string, values: string[], parse: (text: string) => unknown, suggestion: string): Fault[] =>
    values.flatMap((value, index) =>
      parse(value)
        ? []
        : { error: `Parameter '${name}' has the unknown value ${quote(value)} at index ${index}.`, suggestion },
    );
  return [
    ...unknown("metrics", metrics, parseMetric, USE_A_METRIC),
    ...unknown("reportTypes", reportTypes, parseReportType, USE_A_REPORT_TYPE),
  ];
}

async function findCompanies(env: Env, codes: string[], market?: Market): Promise<[CompanyReports[], Fault[]]> {
  const outcomes = await findCompaniesDocuments(
    env,
    codes.map((stockCode) => ({ stockCode, market })),
    { bestOnly: true },
  );
  const companies: CompanyReports[] = [];
  const faults: Fault[] = [];
  for (const [index, outcome] of outcomes.entries()) {
    if (outcome instanceof LookupError) {
      const { error, suggestion } = await explainLookup(env, outcome);
      faults.push({ error: `Parameter 'stockCodes' at index ${index}: ${error}`, suggestion });
      continue;
    }
    const figures = await readFigures(env, outcome.documents, METRICS);
    const reports = outcome.documents.map((header) => ({
      reportType: header.reportType as string,
      header,
      analysis: { figures: [], missing: [], ...figures.get(header.copy) },
    }));
    companies.push({ company: outcome.company, reports });
  }
  return [companies, faults];
}

export const getFinancialMetrics = defineTool({
  name: "getFinancialMetrics",
  title: "Get cited statement figures",
  description:
    "Consolidated statement figures with their pages, and a data_id that any chart tool draws with citations: never " +
    "retype them. Whole currency units or percent; interim periods are year to date. A missing figure has its " +
    "reason and the page to read.",
  readOnly: true,
  idempotent: true,
  parameters: {
    stockCodes: z.array(stockCode).min(1).max(10).describe('1 to 10, from searchCompanyInfo. Example: ["600519"]'),
    metrics: z
      .array(z.string().max(100))
      .min(1)
      .max(8)
      .describe(
        `1 to 8 of: ${METRICS.join(", ")}. Chinese names (营业收入) give a Chinese chart. ` +
          'Example: ["revenue","gross_margin"]',
      ),
    reportTypes: z
      .array(reportType)
      .max(60)
      .optional()
      .describe(
        "Default: the loaded annual reports. The year before a report works too, from its comparative column. " +
          'Example: ["2024a4","2025a4"]',
      ),
    market: optionalMarket,
  },
  // With sound arguments `run` reports these, together with the companies that are not loaded.
  check: (sound, faulty) => (Object.keys(faulty).length > 0 ? nameFaults(sound) : []),
  async run(args, { env, origin }) {
    const [companies, companyFaults] = await retryIfCopyChanged(() => findCompanies(env, args.stockCodes, args.market));
    const faults = [...companyFaults, ...nameFaults(args)];
    if (faults.length > 0) throw new Refusal(faults);

    const inChinese = args.metrics.some(hasChinese);
    const subjects = subjectsOf(companies, inChinese ? "chinese" : "latin");
    const asked = (args.reportTypes ?? []).flatMap((text) => parseReportType(text) ?? []);
    const metrics = distinct(args.metrics.flatMap((text) => parseMetric(text) ?? []));
    const cells = readCells(subjects, choosePeriods(subjects, asked), metrics);

    const found = warningsFor(cells);
    const warnings = found.length > 0 ? found : undefined;
    const dataset = { ...toDataset(cells, WORDS[inChinese ? "zh" : "en"]), warnings };
    const { dataId, expiresAt } = await saveData({ env, origin }, dataset);
    return { texts: [JSON.stringify({ data_id: dataId, ...listCells(cells), warnings, expires_at: expiresAt })] };
  },
});
