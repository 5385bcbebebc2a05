import { z } from "zod";
import { DOCUMENT_ID } from "../../core/document.ts";
import { hasChinese } from "../../core/fold.ts";
import { MARKETS } from "../../core/identifiers.ts";
import { type Fault, quote } from "../../core/refusal.ts";
import { parseEntry } from "../../figures/entries.ts";
import { MAX_FORMULA_LENGTH } from "../../figures/formula/parse.ts";
import { BASES } from "../../figures/reports.ts";
import { entriesOf, judgeField, readField, type Screen, withOneMeaning } from "../../figures/screen/screen.ts";
import { retryIfCopyChanged } from "../../library/lookup-error.ts";
import { type Arguments, defineTool, type ToolContext } from "../define/define-tool.ts";
import { parsePeriod, USE_A_REPORT_TYPE } from "./metrics/periods.ts";
import { asReason, keywordFaults, repeatedNameFaults, syntaxFaults } from "./metrics/problems.ts";
import {
  readConditions,
  readStockCodes,
  requireCandidates,
  requireMeaning,
  requireOneCurrency,
  requireOneKind,
  requireSoundFormulas,
} from "./metrics/screen-request.ts";
import { showScreen } from "./metrics/screen-result.ts";
import { WORDS } from "./metrics/words.ts";
import { reportType, stockCode } from "./parameters.ts";

const MAX_SIZE = 200;

const formula = z.string().max(MAX_FORMULA_LENGTH);
const word = z.string().max(100).optional();

const parameters = {
  market: z.enum(MARKETS).describe("Example: CN-A"),
  reportType: reportType.describe("Example: 2024a4"),
  metrics: z
    .array(formula)
    .min(1)
    .max(8)
    .describe('1 to 8, as in getFinancialMetrics. The first ranks. Example: ["roe"]'),
  where: z.array(formula).max(10).optional().describe('All must hold. Example: ["gross_margin > 40","短期借款 > 1亿"]'),
  order: z.enum(["desc", "asc"]).default("desc").describe("Example: asc"),
  size: z.number().int().min(1).default(20).describe(`Default 20, up to ${MAX_SIZE}. Example: 10`),
  stockCodes: z.array(stockCode).max(MAX_SIZE).optional().describe('Example: ["600519"]'),
  industry: word.describe("Example: 医药"),
  region: word.describe("Example: 上海"),
  currency: word.describe("Example: CNY"),
  basis: z.enum(BASES).default("reported").describe("Example: ttm"),
};

/** The code of a currency that is often written otherwise. */
const CURRENCY_NAMES: Record<string, string> = { RMB: "CNY", 人民币: "CNY", 港元: "HKD", 港币: "HKD", 美元: "USD" };

function parseCurrency(text: string): string | undefined {
  const typed = text.trim().toUpperCase();
  return CURRENCY_NAMES[typed] ?? (/^[A-Z]{3}$/.test(typed) ? typed : undefined);
}

function check({
  reportType,
  basis,
  metrics = [],
  where = [],
  currency,
}: Partial<Arguments<typeof parameters>>): Fault[] {
  const entries = metrics.map(parseEntry);
  const { conditions, faults } = readConditions(where, entries);
  faults.push(...repeatedNameFaults(entries), ...keywordFaults(entriesOf({ entries, conditions })));
  // An entry that is no formula may yet be a label, which only the reports can tell.
  if (faults.length > 0) faults.unshift(...syntaxFaults(entries));
  const period = reportType === undefined ? undefined : parsePeriod(reportType, basis);
  if (reportType !== undefined && (!period || DOCUMENT_ID.test(period))) {
    const error = `Parameter 'reportType' is ${quote(reportType)}, which is not a period.`;
    faults.push({ error, suggestion: `${USE_A_REPORT_TYPE} Example: 2024a4` });
  }
  if (currency !== undefined && !parseCurrency(currency)) {
    const error = `Parameter 'currency' is ${quote(currency)}, which is not a currency's code.`;
    faults.push({ error, suggestion: "Use its three letters. Example: HKD" });
  }
  return faults;
}

async function answer(args: Arguments<typeof parameters>, context: ToolContext): Promise<object> {
  const { env } = context;
  const { market, basis, industry, region, metrics, where = [] } = args;
  const entries = metrics.map(parseEntry);
  const { stockCodes, unknown } = await readStockCodes(env, args.stockCodes, market);
  const asked: Screen = {
    market,
    period: parsePeriod(args.reportType, basis) as string,
    basis,
    entries,
    conditions: readConditions(where, entries).conditions,
    stockCodes,
    industry,
    region,
    currency: args.currency && parseCurrency(args.currency),
  };
  const field = await readField(env, asked);
  const screen = withOneMeaning(asked, field);
  requireCandidates(screen, field);
  requireSoundFormulas(screen, field);
  const judged = await judgeField(env, screen, field);
  await requireMeaning(env, screen, judged);
  requireOneKind(screen, judged);
  requireOneCurrency(screen, judged);

  const unprofiled = `Loaded companies that were not screened, because no company list gives their industry or region: ${field.unprofiled}.`;
  return showScreen(context, screen, judged, {
    size: Math.min(args.size, MAX_SIZE),
    isAscending: args.order === "asc",
    words: WORDS[[...metrics, ...where].some(hasChinese) ? "zh" : "en"],
    leftOut: unknown.map(({ stockCode, fault }) => ({ stockCode, reason: asReason(fault) })),
    warnings: field.unprofiled > 0 ? [unprofiled] : [],
  });
}

export const screenCompanies = defineTool({
  name: "screenCompanies",
  title: "Rank and filter companies",
  description:
    "Rank, filter, count or total a market's loaded companies for one period. Its data_id draws as a ranking or a scatter.",
  readOnly: true,
  idempotent: true,
  isLarge: () => true,
  parameters,
  check,
  run: async (args, context) => ({ texts: [JSON.stringify(await retryIfCopyChanged(() => answer(args, context)))] }),
});
