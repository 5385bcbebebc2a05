import type { Analysis } from "../core/analysis.ts";
import type { CompanyKey } from "../core/identifiers.ts";
import type { Page } from "../core/page.ts";
import { STATEMENT_KINDS } from "../core/table.ts";
import { linesOf } from "./lines.ts";
import { findChapters } from "./outline/chapters.ts";
import { findStatements } from "./outline/statements.ts";
import { findPeriodEnd } from "./period-end.ts";
import { readFigures } from "./statements/figures.ts";
import { readTables as readStatementTables } from "./statements/tables.ts";
import { readTables } from "./tables/read-tables.ts";

/** A report's outline and statement figures, from its pages alone. */
export function analyse(
  pages: Page[],
  { market, stockCode, reportType }: CompanyKey & { reportType?: string },
): Analysis {
  // A document with no period has tables, but no statements of its own.
  if (!reportType)
    return {
      outline: { chapters: [], statements: [] },
      tables: readTables(pages, { market }),
      figures: [],
      missing: [],
    };
  const key = { market, stockCode, reportType };
  const lines = linesOf(pages);
  const sections = findStatements(pages, lines);
  const statements = STATEMENT_KINDS.flatMap((kind) => {
    const section = sections[kind];
    return section ? [{ kind, title: section.text, page: section.page, lastPage: section.lastPage }] : [];
  }).sort((a, b) => a.page - b.page);
  const chapters = findChapters(lines, key);
  const tables = readStatementTables(sections, lines, key);
  return {
    periodEnd: findPeriodEnd(lines, tables, key),
    outline: { chapters, statements },
    tables: readTables(pages, key),
    ...readFigures(pages, sections, tables, key),
  };
}
