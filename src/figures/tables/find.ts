/** Finds tables in a company's reports: by statement, by page or by words. */
import type { Company } from "../../core/company.ts";
import { documentName, type StoredDocument } from "../../core/document.ts";
import type { StatementKind, Table } from "../../core/table.ts";
import type { Env } from "../../env.ts";
import { findCompanyDocuments, requireDocument } from "../../library/catalog.ts";
import type { DocumentFilter } from "../../library/document-rows.ts";
import type { CompanyRequest } from "../../library/lookup-error.ts";
import { readStatementTables, readTablesOnPages } from "../../library/tables.ts";
import { pagesLike, pagesWithWords } from "./candidate-pages.ts";
import { followAcross, withOtherPeriods } from "./follow.ts";
import { matchWords, readWords } from "./match-words.ts";
import type { SourcedTable } from "./model.ts";
import { mergeStatementParts, statementNamed } from "./statement.ts";

export interface TableRequest extends CompanyRequest {
  /** Report types or document ids. Default: the latest annual report. */
  names?: string[];
  words?: string;
  page?: number;
}

export interface FoundTables {
  company: Company;
  /** Oldest first. Empty when no report was named and no annual report is loaded. */
  documents: StoredDocument[];
  /** The report in which the table was sought; from there it is followed into the others. */
  searched?: StoredDocument;
  /** Each table that was asked for, in every report that has it. */
  matches: SourcedTable[][];
  /** The next best tables, or the nearest when nothing matches. */
  others: Table[];
}

/** A table has to print this share of the words. "Net sales by planet" is not answered with net sales. */
const MIN_COVERAGE = 0.7;
/** Less than a printed year earns, so words that name the earlier year still find its table. */
const PAST_PENALTY = 0.1;
const MAX_OTHERS = 5;
/** How far from a page with no table the nearest ones are sought. */
const NEARBY_PAGES = 8;

function sourced(table: Table, document: StoredDocument): SourcedTable {
  const { id, reportType, periodEnd } = document;
  return { table, source: { id, name: documentName(document), reportType, periodEnd } };
}

/** The tables on some pages of each document, in one round trip. */
async function readPages(env: Env, documents: StoredDocument[], pages: number[][]): Promise<Table[][]> {
  const ranges = documents.flatMap((document, at) => (pages[at] ?? []).map((page) => ({ document, page })));
  const tables = ranges.length > 0 ? await readTablesOnPages(env, ranges) : [];
  return documents.map((document) => [...new Set(tables.filter((_, at) => ranges[at]?.document === document).flat())]);
}

/** Whether a table is about earlier periods only, as last year's copy of a note or a business that was sold is. */
function isOfThePast({ columns }: Table, { periodEnd }: StoredDocument): boolean {
  const ends = columns.flatMap((column) => column.periodEnd ?? []);
  return !!periodEnd && ends.length > 0 && ends.every((end) => end.slice(0, 7) < periodEnd.slice(0, 7));
}

/** The best table for the words, if any is good, and the next best. Equal scores keep the order given. */
function rank(words: string, tables: Table[], document: StoredDocument): { best?: Table; others: Table[] } {
  const sought = readWords(words);
  const ranked = tables
    .map((table) => {
      const { score, coverage } = matchWords(sought, table);
      return { table, coverage, score: score - (isOfThePast(table, document) ? PAST_PENALTY : 0) };
    })
    .filter(({ coverage }) => coverage > 0)
    .sort((a, b) => Number(b.coverage >= MIN_COVERAGE) - Number(a.coverage >= MIN_COVERAGE) || b.score - a.score);
  const best = ranked.find(({ coverage }) => coverage >= MIN_COVERAGE)?.table;
  return { best, others: ranked.flatMap(({ table }) => (table === best ? [] : table)).slice(0, MAX_OTHERS) };
}

async function followInto(
  env: Env,
  documents: StoredDocument[],
  searched: StoredDocument,
  tables: Table[],
): Promise<SourcedTable[][]> {
  if (documents.length === 1 || tables.length === 0) return tables.map((table) => [sourced(table, searched)]);
  const read = await readPages(env, documents, await pagesLike(env, documents, tables));
  const candidates = documents.map((document, at) => (read[at] ?? []).map((table) => sourced(table, document)));
  const ofSameReport = ({ source }: SourcedTable): SourcedTable[] =>
    candidates[documents.findIndex(({ id }) => id === source.id)] ?? [];
  return tables.map((table) =>
    followAcross(sourced(table, searched), documents.indexOf(searched), candidates).flatMap((found) =>
      withOtherPeriods(found, ofSameReport(found)),
    ),
  );
}

async function findStatement(
  env: Env,
  request: TableRequest,
  filter: DocumentFilter,
  kind: StatementKind,
): Promise<FoundTables> {
  const { company, documents, tables } = await readStatementTables(env, request, filter, kind);
  const parts = documents.map((document) =>
    mergeStatementParts(tables.get(document.copy) ?? []).map((table) => sourced(table, document)),
  );
  const latest = parts.findLastIndex((ofReport) => ofReport.length > 0);
  // Each report's first part is the statement itself. Any further part has to be recognised in the other reports.
  const furtherParts = parts.map((ofReport) => ofReport.slice(1));
  const further = (furtherParts[latest] ?? []).map((part) => followAcross(part, latest, furtherParts));
  const matches = latest < 0 ? [] : [parts.flatMap((ofReport) => ofReport.slice(0, 1)), ...further];
  return { company, documents, searched: documents.at(latest), matches, others: [] };
}

async function findOnPage(env: Env, request: TableRequest, filter: DocumentFilter, page: number): Promise<FoundTables> {
  const found = await findCompanyDocuments(env, request, filter);
  const { names = [], words } = request;
  const searched = names.map((name) => requireDocument(found, name)).at(-1) ?? found.documents[0];
  if (!searched || page > searched.pageCount) return { ...found, searched, matches: [], others: [] };

  const [onPage = []] = await readTablesOnPages(env, [{ document: searched, page }]);
  if (onPage.length === 0) {
    const around = { document: searched, page: Math.max(1, page - NEARBY_PAGES), lastPage: page + NEARBY_PAGES };
    const [nearby = []] = await readTablesOnPages(env, [around]);
    const distance = (table: Table): number => Math.max(table.page - page, page - table.lastPage);
    return {
      ...found,
      searched,
      matches: [],
      others: nearby.sort((a, b) => distance(a) - distance(b)).slice(0, MAX_OTHERS),
    };
  }
  const kind = words && statementNamed(words);
  const statement = kind && onPage.find(({ statements }) => statements?.includes(kind));
  const chosen = words ? [statement || rank(words, onPage, searched).best].flatMap((table) => table ?? []) : onPage;
  const others = onPage.filter((table) => !chosen.includes(table));
  return { ...found, searched, matches: await followInto(env, found.documents, searched, chosen), others };
}

async function findByWords(
  env: Env,
  request: TableRequest,
  filter: DocumentFilter,
  words: string,
): Promise<FoundTables> {
  const { pages, ...found } = await pagesWithWords(env, request, filter, words);
  let nearest: Table[] | undefined;
  // The latest report may have dropped the table, or be only a summary.
  for (const [at, searched] of [...found.documents.entries()].reverse()) {
    const [tables = []] = await readPages(env, [searched], [pages[at] ?? []]);
    const { best, others } = rank(words, tables, searched);
    if (best) return { ...found, searched, matches: await followInto(env, found.documents, searched, [best]), others };
    nearest ??= others;
  }
  return { ...found, searched: found.documents.at(-1), matches: [], others: nearest ?? [] };
}

export function findTables(env: Env, request: TableRequest): Promise<FoundTables> {
  const { names, words = "", page } = request;
  const filter: DocumentFilter = names ? { names } : { latestAnnual: true };
  if (page !== undefined) return findOnPage(env, request, filter, page);
  const kind = statementNamed(words);
  return kind ? findStatement(env, request, filter, kind) : findByWords(env, request, filter, words);
}
