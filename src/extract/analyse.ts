import type { Analysis } from "../core/analysis.ts";
import type { Market } from "../core/identifiers.ts";
import type { Page } from "../core/page.ts";
import { STATEMENT_KINDS, type StatementKind, type Table } from "../core/table.ts";
import { type Line, linesOf } from "./lines.ts";
import { withUsualNumbers } from "./number-styles.ts";
import { findChapters } from "./outline/chapters.ts";
import { findStatements, type Statements } from "./outline/statements.ts";
import { findPeriodEnd } from "./period-end.ts";
import { findSupplement } from "./statements/cash-flow/lines.ts";
import { findFigures } from "./statements/figures.ts";
import type { StatementSet } from "./statements/from-rows.ts";
import { readTags, statementFacts } from "./statements/from-tags.ts";
import { readKeyFigures } from "./statements/key-figures.ts";
import { latestDate, ownPeriodOf, readStatement, tablesOf } from "./statements/statement.ts";
import { readTables } from "./tables/read-tables.ts";

type StatementTables = Partial<Record<StatementKind, Table[]>>;

/** What has been found of a document before its figures are read. */
interface Parts {
  pages: Page[];
  lines: Line[];
  sections: Statements;
  tables: Table[];
  byKind: StatementTables;
}

/** Finds the tables that print each statement, and says so on them. */
function markStatements(sections: Statements, tables: Table[]): StatementTables {
  const byKind: StatementTables = {};
  for (const kind of STATEMENT_KINDS) {
    const section = sections[kind];
    if (!section) continue;
    byKind[kind] = tablesOf(section, tables);
    for (const table of byKind[kind]) {
      table.statements = [...(table.statements ?? []), kind];
      delete table.entity;
    }
  }
  return byKind;
}

/** The period's last day, and the figures of the statements, their tags and the key figures. */
function readPeriod(
  { pages, lines, sections, tables, byKind }: Parts,
  market: Market,
  reportType: string,
): Pick<Analysis, "periodEnd" | "figures" | "missing"> {
  const mainTables = [byKind.balance_sheet, byKind.income_statement, byKind.cash_flow].flatMap((found) => found ?? []);
  const facts = statementFacts(pages, sections);
  const taggedEnds = facts.map(({ end }) => end).sort();
  const printedEnd = latestDate(mainTables) ?? taggedEnds.at(-1);
  const periodEnd = findPeriodEnd(lines, printedEnd, market, reportType);
  // A mainland period's end follows from its name, so only the printed date can show that the name is wrong.
  const end = market === "CN-A" ? (printedEnd ?? periodEnd) : (periodEnd ?? printedEnd);
  const own = ownPeriodOf(end, market, reportType);

  const textLines: string[][] = [];
  const pageLines = (page: number): string[] => (textLines[page] ??= pages[page - 1]?.text.split("\n") ?? []);
  const context = { own, reportType, linesOf: pageLines };
  const statements: StatementSet = {};
  for (const kind of STATEMENT_KINDS) {
    const page = sections[kind]?.page;
    if (!page || kind === "changes_in_equity") continue;
    statements[kind] = readStatement({ kind, page }, byKind[kind] ?? [], context);
  }
  const note = findSupplement(byKind.cash_flow ?? [], tables);
  if (note) statements.supplement = readStatement({ kind: "cash_flow", page: note.page }, [note], context);
  const tags = own ? readTags(facts, own, pages, mainTables) : [];
  const keyFigures = own && market === "CN-A" ? readKeyFigures(tables, own, pageLines) : [];
  return { periodEnd, ...findFigures({ statements, tags, keyFigures }, { market, reportType }) };
}

/** A document's outline, tables and figures, from its pages alone. One with no period has no figures. */
export function analyse(printed: Page[], key: { market: Market; stockCode?: string; reportType?: string }): Analysis {
  const { market, reportType } = key;
  const pages = withUsualNumbers(printed);
  const lines = linesOf(pages);
  const sections = findStatements(pages, lines);
  const tables = readTables(pages, key);
  const byKind = markStatements(sections, tables);
  const outline = {
    chapters: findChapters(lines, key),
    statements: STATEMENT_KINDS.flatMap((kind) => {
      const section = sections[kind];
      return section ? [{ kind, title: section.text, page: section.page, lastPage: section.lastPage }] : [];
    }).sort((a, b) => a.page - b.page),
  };
  if (!reportType) return { outline, tables, figures: [], missing: [] };
  return { outline, tables, ...readPeriod({ pages, lines, sections, tables, byKind }, market, reportType) };
}
