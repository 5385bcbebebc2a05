import type { Company } from "../../core/company.ts";
import { displayName } from "../../core/company-names.ts";
import { documentName, documentTitle, parseDocumentName, type StoredDocument } from "../../core/document.ts";
import type { Fault } from "../../core/refusal.ts";
import { isStale } from "../../core/versions.ts";
import { findCompanyDocuments, requireDocument } from "../../library/catalog.ts";
import { companyId, readCompanies } from "../../library/companies.ts";
import { findDocument, listNewestDocuments } from "../../library/documents.ts";
import { readerUrl } from "../../library/reader-links.ts";
import { type Arguments, defineTool, type ToolContext } from "../define/define-tool.ts";
import {
  documentFilterParameters,
  optionalMarket,
  publishedFaults,
  reportType,
  reportTypeFaults,
  stockCode,
} from "./parameters.ts";

const MAX_DOCUMENTS = 50;
const MORE_DOCUMENTS = `Only the newest ${MAX_DOCUMENTS} documents are listed. Narrow them with 'kinds' or 'publishedTo'.`;
const STALE =
  "Reports marked stale were analysed by an earlier release. The operator's `folio reanalyse` gives them all tables and metrics.";

const parameters = {
  stockCode: stockCode.optional().describe("Code or name; optional with publishedFrom. Example: 000001"),
  market: optionalMarket,
  reportType: reportType.optional().describe("Adds its chapters. Example: 2024a4"),
  ...documentFilterParameters,
};
type Listing = Arguments<typeof parameters>;

function check(args: Partial<Listing>, faulty: object): Fault[] {
  const faults = [...reportTypeFaults(args.reportType), ...publishedFaults(args)];
  const has = (name: string): boolean => name in args || name in faulty;
  if (has("stockCode") || (has("publishedFrom") && !has("reportType"))) return faults;
  const suggestion =
    "Give 'stockCode' to list one company, or 'publishedFrom' alone to list what all companies published since then.";
  return [...faults, { error: "Parameter 'stockCode' is missing.", suggestion }];
}

function documentEntry(context: ToolContext, document: StoredDocument): object {
  const { id, stockCode, kind, reportType, edition, publishedOn = null, pageCount, unreadablePages } = document;
  return {
    id,
    stockCode,
    kind,
    title: document.title ?? documentTitle(document),
    publishedOn,
    period: reportType,
    periodEnd: document.periodEnd,
    edition: kind === "periodic_report" ? edition : undefined,
    pageCount,
    unreadablePages,
    url: readerUrl(context, document),
  };
}

function reportEntry(context: ToolContext, company: Company, document: StoredDocument): object {
  const isPeriodic = document.kind === "periodic_report";
  const edition = isPeriodic ? document.edition : "partial";
  return {
    reportType: documentName(document),
    id: document.id,
    title: `${displayName(company)} ${documentTitle(document)}`,
    periodEnd: document.periodEnd ?? null,
    publishedOn: document.publishedOn,
    kind: isPeriodic ? undefined : document.kind,
    edition: edition === "full" ? undefined : edition,
    pageCount: document.pageCount,
    unreadablePages: document.unreadablePages,
    stale: isStale(document) || undefined,
    sourceUrl: document.sourceUrl ?? null,
    url: readerUrl(context, document),
    statements: Object.fromEntries(document.statements.map(({ kind, page }) => [kind, page])),
  };
}

function passesFilter({ kind, publishedOn }: StoredDocument, { kinds, publishedFrom, publishedTo }: Listing): boolean {
  if (kinds?.length && !kinds.includes(kind)) return false;
  if (!publishedFrom && !publishedTo) return true;
  return publishedOn !== undefined && publishedOn >= (publishedFrom ?? "") && publishedOn <= (publishedTo ?? "9999");
}

async function listCompany(args: Listing & { stockCode: string }, context: ToolContext): Promise<object> {
  const found = await findCompanyDocuments(context.env, args);
  const { company } = found;
  const detailed = args.reportType ? requireDocument(found, parseDocumentName(args.reportType) as string) : undefined;
  const chapters = detailed && (await findDocument(context.env, detailed.id))?.chapters;
  const chaptersOf = (document: StoredDocument): object => (document === detailed ? { chapters } : {});

  const wanted = found.documents.filter((document) => document === detailed || passesFilter(document, args));
  const reports = wanted.filter(({ isBest }) => isBest);
  const others = wanted
    .filter(({ isBest, kind }) => !isBest || kind !== "periodic_report")
    .reverse()
    .sort((a, b) => (b.publishedOn ?? b.periodEnd ?? "").localeCompare(a.publishedOn ?? a.periodEnd ?? ""));
  const shown = others.filter((document, at) => at < MAX_DOCUMENTS || document === detailed);
  const undated =
    args.publishedFrom || args.publishedTo ? found.documents.filter(({ publishedOn }) => !publishedOn) : [];
  const notes = [
    others.length > shown.length && MORE_DOCUMENTS,
    undated.length > 0 && `Documents with no known date of publication are left out (${undated.length}).`,
    reports.some(isStale) && STALE,
  ].filter(Boolean);
  return {
    stockCode: company.stockCode,
    stockName: displayName(company),
    market: company.market,
    reports: reports.map((report) => ({ ...reportEntry(context, company, report), ...chaptersOf(report) })),
    documents: shown.map((document) => ({ ...documentEntry(context, document), ...chaptersOf(document) })),
    note: notes.join(" ") || undefined,
  };
}

async function listAllCompanies(
  { market, kinds, publishedFrom, publishedTo }: Listing,
  context: ToolContext,
): Promise<object> {
  const newest = await listNewestDocuments(
    context.env,
    { kinds, publishedFrom, publishedTo },
    market,
    MAX_DOCUMENTS + 1,
  );
  const shown = newest.slice(0, MAX_DOCUMENTS);
  const companies = await readCompanies(context.env, shown);
  const documents = shown.map((document) => ({
    ...documentEntry(context, document),
    market: document.market,
    stockName: displayName(companies.get(companyId(document))?.company ?? { ...document, names: [] }),
  }));
  return { reports: [], documents, note: newest.length > shown.length ? MORE_DOCUMENTS : undefined };
}

export const listFinancialReports = defineTool({
  name: "listFinancialReports",
  title: "List reports and documents",
  description: "List a company's loaded reports and other documents, or what all companies published since a date.",
  readOnly: true,
  idempotent: true,
  parameters,
  check,
  async run({ stockCode, ...args }, context) {
    const listing = stockCode ? listCompany({ ...args, stockCode }, context) : listAllCompanies(args, context);
    return { texts: [JSON.stringify(await listing)] };
  },
});
