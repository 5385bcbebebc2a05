import type { StatementKind } from "../../core/table.ts";

/** Terms that say what a page is. They start with underscores, which no printed word does. */
export const Mark = {
  /** On every page, at its first position. */
  page: "__page",
  /** Once, after the last page. Indexes of glossary version 1 lack it. */
  end: "__end",
  /** Keeps a phrase from running from one label into another further down. */
  gap: "__",
  contents: "__contents",
  /** On every page of the consolidated balance sheet, income statement and cash flow statement. */
  statement: "__statement",
  chapterStart: "__chapter",
  /** Wherever the lines' roles change. Its postings hold the new roles in place of a place. */
  roles: "__roles",
  statementStart: (kind: StatementKind): string => `__starts_${kind}`,
  reportType: (reportType: string): string => `__type_${reportType}`,
  market: (market: string): string => `__market_${market.toLowerCase().replace("-", "")}`,
} as const;
