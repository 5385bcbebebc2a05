import type { Outline } from "../../core/analysis.ts";
import type { Document } from "../../core/document.ts";
import type { Page } from "../../core/page.ts";
import { packTables } from "../../core/stored-tables.ts";
import type { StatementKind, Table } from "../../core/table.ts";
import { INDEX_BUCKETS, type IndexBucket, type StoredPage } from "../../core/upload.ts";
import { carriedHead } from "../fragment/table-lines.ts";
import { isContentsPage, type Line, readLines, Zone } from "../text/lines.ts";
import { CLAUSE_END } from "../text/terms.ts";
import { readLineRoles } from "./line-roles.ts";
import { Mark } from "./marks.ts";
import { eachOccurrence, type PageTerms, Place, readPageTerms } from "./page-terms.ts";
import { bucketOf, encodePostings, type Postings } from "./postings.ts";

export interface ReportIndex {
  pages: StoredPage[];
  buckets: IndexBucket[];
}

/** These repeat lines of the income statement, such as net profit, so their rows get no statement's weight. */
const SECONDARY_STATEMENTS: StatementKind[] = ["comprehensive_income", "changes_in_equity"];

function outlineMarks({ statements, chapters }: Outline, number: number): string[] {
  const marks = statements.filter(({ page }) => page === number).map(({ kind }) => Mark.statementStart(kind));
  const within = statements.filter(({ page, lastPage }) => page <= number && number <= lastPage);
  if (within.some(({ kind }) => !SECONDARY_STATEMENTS.includes(kind))) marks.push(Mark.statement);
  if (chapters.some(({ page }) => page === number)) marks.push(Mark.chapterStart);
  return marks;
}

const isLabel = (place: number): boolean =>
  (place & Place.zoneMask) === Zone.heading || (place & Place.zoneMask) === Zone.row;

/** The columns of the cross-company index. It only asks whether a concept is on a page, so each is listed once. */
function columnsOf(
  { terms, places }: PageTerms,
  concepts: Map<string, boolean>,
  marks: string[],
): Pick<StoredPage, "body" | "labels"> {
  const labels: string[] = [];
  terms.forEach((term, position) => {
    if (isLabel(places[position] as number)) labels.push(term);
    else if (labels.at(-1) !== Mark.gap) labels.push(Mark.gap);
  });
  const labelConcepts = [...concepts].filter(([, inLabel]) => inLabel).map(([concept]) => concept);
  return { body: terms.concat([...concepts.keys()], marks).join(" "), labels: labels.concat(labelConcepts).join(" ") };
}

/** The JSON is written directly, which is quicker than by way of an object. No term or posting needs escaping. */
function toBuckets(index: Map<string, Postings>): IndexBucket[] {
  const members: [string, Postings][][] = Array.from({ length: INDEX_BUCKETS }, () => []);
  for (const entry of index) members[bucketOf(entry[0])]?.push(entry);
  // One bucket is encoded at a time, since encoded postings take many times their length until they are joined.
  return members.map((entries, bucket) => {
    const terms = entries.map(([term, postings]) => `"${term}":"${encodePostings(postings)}"`);
    return { bucket, terms: `{${terms.join(",")}}` };
  });
}

type TableColumns = Pick<StoredPage, "tables" | "tableStart" | "carried">;

/** A table is stored whole with its first page. Its later pages point back to that one, and carry its head. */
function tablesByPage(tables: Table[], pageLines: Line[][]): TableColumns[] {
  const pages = pageLines.map((): { starting: Table[]; tableStart?: number; carried: string } => ({
    starting: [],
    carried: "",
  }));
  for (const table of tables) {
    pages[table.page - 1]?.starting.push(table);
    for (const later of pages.slice(table.page, table.lastPage)) {
      later.tableStart = table.page;
      later.carried = carriedHead(table, pageLines[table.page - 1] ?? []);
    }
  }
  return pages.map(({ starting, ...columns }) => ({ ...columns, tables: packTables(starting) }));
}

/** Turns a document into the rows that are stored for it. This is heavy, so it is done once, at loading. */
export function buildIndex({ header, analysis, pages }: Document): ReportIndex {
  const index = new Map<string, Postings>();
  const add = (term: string, posting: number): void => {
    const postings = index.get(term);
    if (postings) postings.push(posting);
    else index.set(term, [posting]);
  };
  const scopeMarks = [...(header.reportType ? [Mark.reportType(header.reportType)] : []), Mark.market(header.market)];
  const pageLines = pages.map(({ text }) => readLines(text));
  const roles = readLineRoles(pageLines, analysis.tables);
  const tableColumns = tablesByPage(analysis.tables, pageLines);
  let start = 0;
  let currentRoles = 0;

  const stored = pages.map(({ text, ...detail }: Page, pageIndex): StoredPage => {
    const number = pageIndex + 1;
    const lines = pageLines[pageIndex] ?? [];
    const pageTerms = readPageTerms(lines);
    const marks = outlineMarks(analysis.outline, number);
    if (marks.length === 0 && isContentsPage(lines)) marks.push(Mark.contents);
    for (const mark of [Mark.page, ...marks]) add(mark, start * Place.range);
    pageTerms.lineStarts.forEach((position, line) => {
      const lineRoles = roles[pageIndex]?.[line] ?? 0;
      const isEmptyLine = position === (pageTerms.lineStarts[line + 1] ?? pageTerms.terms.length);
      if (isEmptyLine || lineRoles === currentRoles) return;
      currentRoles = lineRoles;
      add(Mark.roles, (start + position) * Place.range + lineRoles);
    });
    const concepts = new Map<string, boolean>();
    eachOccurrence(pageTerms, (term, position, place) => {
      add(term, (start + position) * Place.range + place);
      if (term[0] === "_" && term !== CLAUSE_END) concepts.set(term, concepts.get(term) || isLabel(place));
    });
    // The unused position keeps a phrase from running on into the next page.
    start += pageTerms.terms.length + 1;
    return {
      number,
      text,
      detail: JSON.stringify(detail),
      ...(tableColumns[pageIndex] as TableColumns),
      ...columnsOf(pageTerms, concepts, [...marks, ...scopeMarks]),
    };
  });
  add(Mark.end, start * Place.range);
  return { pages: stored, buckets: toBuckets(index) };
}
