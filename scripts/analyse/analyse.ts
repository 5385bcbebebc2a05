import { type Analysis, STATEMENT_KINDS } from "../../src/reports/analysis.ts";
import type { ReportKey } from "../../src/reports/identifiers.ts";
import type { Page } from "../../src/reports/page.ts";
import { readFigures } from "./figures/figures.ts";
import { readTables } from "./figures/tables.ts";
import { linesOf } from "./lines.ts";
import { findChapters } from "./outline/chapters.ts";
import { findStatements } from "./outline/statements.ts";
import { findPeriodEnd } from "./period-end.ts";

/** A report's outline and statement figures, from its pages alone. */
export function analyse(pages: Page[], key: ReportKey): Analysis {
  const lines = linesOf(pages);
  const sections = findStatements(pages, lines);
  const statements = STATEMENT_KINDS.flatMap((kind) => {
    const section = sections[kind];
    return section ? [{ kind, title: section.text, page: section.page, lastPage: section.lastPage }] : [];
  }).sort((a, b) => a.page - b.page);
  const chapters = findChapters(lines, key);
  const tables = readTables(sections, lines, key);
  return {
    periodEnd: findPeriodEnd(lines, tables, key),
    outline: { chapters, statements },
    ...readFigures(pages, sections, tables, key),
  };
}
