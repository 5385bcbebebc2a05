/** Why no table or row was found, with the nearest that exist. */
import { documentName, type StoredDocument } from "../../../core/document.ts";
import { type Fault, quote } from "../../../core/refusal.ts";
import type { Table } from "../../../core/table.ts";
import { hasStaleAnalysis } from "../../../core/versions.ts";
import type { Env } from "../../../env.ts";
import type { FoundTables, TableRequest } from "../../../figures/tables/find.ts";
import type { ResultRow } from "../../../figures/tables/model.ts";
import { nearestRowNames, rowsNamed } from "../../../figures/tables/pick-rows.ts";
import { statementNamed } from "../../../figures/tables/statement.ts";
import { howToLoad } from "../../explain-lookup.ts";

const NEAREST_ROWS = 8;
const MAX_TITLE_CHARACTERS = 100;
const SEARCH_FOR_IT = "find the page with financialKeywordSearch, and give it as 'page'.";

/** Enough to tell one table from another. One with no title goes by its first rows. */
export function shortTitle({ title, rows }: Table): string {
  const firstRows = rows.slice(0, 3).map(({ label }) => label);
  return (title || `(${firstRows.join("; ")})`).slice(0, MAX_TITLE_CHARACTERS).toWellFormed();
}

function listed(tables: Table[]): string {
  return tables.map((table) => `page ${table.page}: ${JSON.stringify(shortTitle(table))}`).join("; ");
}

export function staleAdvice(documents: StoredDocument[]): string {
  return `An earlier release of Folio loaded ${documents.map(documentName).join(", ")} and kept no tables. The operator's \`folio reanalyse\` gives them.`;
}

export function noTableFault(
  env: Env,
  { words, page }: TableRequest,
  { company, documents, searched, others }: FoundTables,
): Fault {
  if (!searched) {
    return {
      error: `No annual report of ${company.stockCode} is loaded, and parameter 'reportTypes' names no other.`,
      suggestion: `Call listFinancialReports, and name one of its reports in 'reportTypes'. ${howToLoad(env, company.market)}`,
    };
  }
  const report = `${company.stockCode} ${documentName(searched)}`;
  if (hasStaleAnalysis(searched)) {
    return {
      error: `${report} has no tables yet.`,
      suggestion: `${staleAdvice(documents.filter(hasStaleAnalysis))} Until then, read its pages with getFinancialReportPages.`,
    };
  }
  if (page !== undefined && page > searched.pageCount) {
    return {
      error: `Parameter 'page' is ${page}, but ${report} has ${searched.pageCount} pages.`,
      suggestion: `Use a page from 1 to ${searched.pageCount}.`,
    };
  }
  const nearest =
    others.length > 0 ? `The nearest tables are on ${listed(others)}. Give one as 'page', or` : "Read the contents, or";
  if (page !== undefined && !others.some((table) => table.page <= page && page <= table.lastPage)) {
    const cause = searched.unreadablePages?.includes(page) ? "whose text could not be read" : "which has no table";
    return {
      error: `Parameter 'page' is ${page}, ${cause} in ${report}.`,
      suggestion: `${nearest} ${SEARCH_FOR_IT} Pages count by position in the file, not as printed.`,
    };
  }
  if (page !== undefined) {
    return {
      error: `Parameter 'table' is ${quote(words)}, which matches no table on page ${page} of ${report}.`,
      suggestion: `Leave out 'table' to get all of them: ${listed(others)}.`,
    };
  }
  const reports = `${company.stockCode} ${documents.map(documentName).join(", ")}`;
  const kind = statementNamed(words ?? "");
  if (!kind) {
    return {
      error: `Parameter 'table' is ${quote(words)}, which matches no table of ${reports}.`,
      suggestion: `${nearest} ${SEARCH_FOR_IT} If the figures are in a sentence, getFinancialReportPages reads them.`,
    };
  }
  const start = searched.statements.find((statement) => statement.kind === kind)?.page;
  const otherKinds = searched.statements
    .filter((statement) => statement.kind !== kind)
    .map((statement) => statement.kind);
  const instead =
    otherKinds.length > 0 ? `It has ${otherKinds.join(", ")}. For any other table,` : "Give words from a table, or";
  return {
    error: `Parameter 'table' is ${quote(words)}, but that statement was not ${start ? "read as a table" : "found"} in ${reports}.`,
    suggestion: start ? `Read it with getFinancialReportPages from page ${start}.` : `${instead} ${SEARCH_FOR_IT}`,
  };
}

export function unknownRowFaults(names: string[], rows: ResultRow[], table: Table): Fault[] {
  return names.flatMap((name, index) => {
    if (rowsNamed(name, rows).length > 0) return [];
    const nearest = nearestRowNames(name, rows, NEAREST_ROWS).map((one) => JSON.stringify(one));
    return {
      error: `Parameter 'rows[${index}]' is ${quote(name)}, which is not a row of the table on ${listed([table])}.`,
      suggestion: `The nearest rows are ${nearest.join(", ")}. Leave out 'rows' to get them all.`,
    };
  });
}
