import { z } from "zod";
import { citedTitle } from "../../charts/citation.ts";
import { saveDataIfRoom } from "../../charts/data/store.ts";
import type { Language } from "../../charts/model.ts";
import { type CitedDocument, placeUrl } from "../../core/citation.ts";
import { displayName } from "../../core/company-names.ts";
import { parseDocumentName } from "../../core/document.ts";
import { hasChinese } from "../../core/fold.ts";
import { type Fault, quote, Refusal, refuse } from "../../core/refusal.ts";
import type { Table } from "../../core/table.ts";
import { hasStaleAnalysis } from "../../core/versions.ts";
import { type FoundTables, findTables } from "../../figures/tables/find.ts";
import { asPrinted, joinTables } from "../../figures/tables/join.ts";
import type { ResultTable, SourcedTable } from "../../figures/tables/model.ts";
import { rowsNamed, totalsAmong } from "../../figures/tables/pick-rows.ts";
import { statementNamed } from "../../figures/tables/statement.ts";
import { retryIfCopyChanged } from "../../library/lookup-error.ts";
import { type Arguments, defineTool, type ToolContext } from "../define/define-tool.ts";
import { citedDocument } from "./cited-document.ts";
import { optionalMarket, reportType, reportTypeFaults, stockCode } from "./parameters.ts";
import { toDataset } from "./table/dataset.ts";
import { chartAdvice, listTable } from "./table/listing.ts";
import { notesOf } from "./table/notes.ts";
import { noTableFault, shortTitle, staleAdvice, unknownRowFaults } from "./table/refusals.ts";
import { TABLE_WORDS } from "./table/words.ts";

const parameters = {
  stockCode: stockCode.describe("Code or name. Example: MMM"),
  table: z
    .string()
    .max(300)
    .optional()
    .describe(
      "income_statement, balance_sheet, cash_flow, comprehensive_income, changes_in_equity, or words from a title and rows. Example: net sales by segment",
    ),
  page: z.number().int().min(1).optional().describe("Or the tables on this page of the last report named. Example: 56"),
  reportTypes: z
    .array(reportType)
    .max(40)
    .optional()
    .describe('Several are joined. Default: latest annual. Example: ["2023a4","2024a4"]'),
  rows: z
    .array(z.string().max(500))
    .max(200)
    .optional()
    .describe('Only these labels or sections. Example: ["Net sales > Asia"]'),
  restated: z.boolean().default(false).describe("Periods as last reported, not first. Example: true"),
  offset: z.number().int().min(0).default(0).describe("Rows to skip; a reply holds 200. Example: 200"),
  market: optionalMarket,
};
type TableArguments = Arguments<typeof parameters>;

function argumentFaults({ table, page, reportTypes = [] }: Partial<TableArguments>, faulty: object): Fault[] {
  const faults = reportTypes.flatMap((name, index) =>
    reportTypeFaults(name).map((fault) => ({
      ...fault,
      error: `Parameter 'reportTypes[${index}]' has the unknown value ${quote(name)}.`,
    })),
  );
  if (/[\p{L}\p{N}]/u.test(table ?? "") || (!table && page !== undefined) || "table" in faulty || "page" in faulty)
    return faults;
  const error = table
    ? `Parameter 'table' is ${quote(table)}, which has no words.`
    : "Parameter 'table' or 'page' is required.";
  return [
    ...faults,
    { error, suggestion: 'Name a statement or a table, or give a page. Example: "table": "income_statement"' },
  ];
}

/** A bilingual table takes the language that it was asked for in. */
function languageOf({ rows }: Table, asked: string): Language {
  const isMost = (pattern: RegExp): boolean => rows.filter(({ label }) => pattern.test(label)).length > rows.length / 2;
  return isMost(/\p{sc=Han}/u) && (hasChinese(asked) || !isMost(/[a-z]{3}/)) ? "zh" : "en";
}

/** Each table with only the rows named. A table that has none of them is left out. */
function withRows(tables: ResultTable[], names: string[]): ResultTable[] {
  if (names.length === 0) return tables;
  const all = tables.flatMap(({ rows }) => rows);
  const faults = unknownRowFaults(names, all, tables[0]?.printed.at(-1)?.table as Table);
  if (faults.length > 0) throw new Refusal(faults);
  const picked = new Set(names.flatMap((name) => rowsNamed(name, all)));
  return tables
    .map((table) => ({ ...table, rows: table.rows.filter((row) => picked.has(row)) }))
    .filter(({ rows }) => rows.length > 0);
}

async function answer(
  table: ResultTable,
  found: FoundTables,
  args: TableArguments,
  context: ToolContext,
): Promise<object> {
  const { restated, offset } = args;
  const latest = table.printed.at(-1) as SourcedTable;
  const language = languageOf(latest.table, `${args.table} ${args.stockCode}`);
  const company = displayName(found.company, language === "zh" ? "chinese" : "latin");
  const documents = Object.fromEntries(found.documents.map((one) => [one.id, citedDocument(context, company, one)]));
  const without = found.documents.filter(({ id }) => !table.printed.some(({ source }) => source.id === id));
  const lacking = without.map(({ id }) => citedTitle(documents[id] as CitedDocument, language));
  const totals = totalsAmong(table.rows);
  const notes = notesOf(table, { totals, restated, lacking }, TABLE_WORDS[language]);

  const asked = statementNamed(args.table ?? "") ? "" : (args.table ?? "");
  const areRowsChosen = Boolean(args.rows?.length);
  const data = toDataset(table, totals, notes, { company, language, documents, restated, asked, areRowsChosen });
  const saved = await saveDataIfRoom(context, data);
  const stale = without.filter(hasStaleAnalysis);
  const warnings = [...notes, ...(stale.length > 0 ? [staleAdvice(stale)] : []), ...saved.warnings];
  const readerUrl = documents[latest.source.id]?.readerUrl;
  return {
    data_id: saved.dataId,
    url: saved.url,
    ...listTable(table, offset, found.documents.length > 1),
    chart: saved.dataId && chartAdvice(data),
    pageUrl: readerUrl && placeUrl(readerUrl, { page: latest.table.page }),
    warnings: warnings.length > 0 ? warnings : undefined,
    expires_at: saved.expiresAt,
  };
}

export const getFinancialTable = defineTool({
  name: "getFinancialTable",
  title: "Get a table",
  description:
    "A whole statement or any other table, in whole units, joined across reports. Its data_id charts with every cell cited; its url has Excel.",
  readOnly: true,
  idempotent: true,
  parameters,
  check: argumentFaults,
  isLarge: ({ reportTypes = [] }) => reportTypes.length > 1,
  async run(args, context) {
    const { stockCode, market, table: words, page, reportTypes = [], restated, offset } = args;
    const names = reportTypes.length > 0 ? reportTypes.map((name) => parseDocumentName(name) as string) : undefined;
    const request = { stockCode, market, names, words, page };
    const found = await retryIfCopyChanged(() => findTables(context.env, request));
    if (found.matches.length === 0) throw new Refusal([noTableFault(context.env, request, found)]);

    const whole = found.matches.map((printed) =>
      found.documents.length > 1 ? joinTables(printed, { restated }) : asPrinted(printed[0] as SourcedTable),
    );
    const tables = withRows(whole, args.rows ?? []);
    const rowCount = Math.max(...tables.map(({ rows }) => rows.length));
    if (offset > 0 && offset >= rowCount) {
      refuse(
        `Parameter 'offset' is ${offset}, but the table has ${rowCount} rows.`,
        `Use an offset from 0 to ${rowCount - 1}.`,
      );
    }
    const result = {
      tables: await Promise.all(tables.map((table) => answer(table, found, args, context))),
      alternatives: found.others.map((table) => ({ title: shortTitle(table), page: table.page })),
    };
    return { texts: [JSON.stringify(result)] };
  },
});
