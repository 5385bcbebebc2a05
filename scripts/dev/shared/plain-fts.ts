import type { ReportKey } from "../../../src/core/identifiers.ts";
import { keywordsNeeded, type MatchMode } from "../../../src/search/keyword.ts";

/** The baseline that search is measured against: one FTS5 table, a join to filter, and bm25(). */
export const PLAIN_SCHEMA = [
  "CREATE TABLE plain_pages (id INTEGER PRIMARY KEY, market TEXT, stock_code TEXT, report_type TEXT, page INTEGER)",
  "CREATE VIRTUAL TABLE plain_index USING fts5 (text, content = '', tokenize = 'porter unicode61')",
];

export interface Statement {
  sql: string;
  values: (string | number)[];
}

/** Without this, FTS5 finds no Chinese word inside a sentence, and the baseline would be too easy to beat. */
const splitChinese = (text: string): string => text.replace(/\p{sc=Han}/gu, " $& ");

const PAGES_PER_STATEMENT = 100;

export function* plainInserts(key: ReportKey, texts: string[], firstId: number): Generator<Statement> {
  yield {
    sql: "INSERT INTO plain_pages SELECT ? + key, ?, ?, ?, key + 1 FROM json_each(?)",
    values: [firstId, key.market, key.stockCode, key.reportType, JSON.stringify(texts.map(() => 0))],
  };
  for (let from = 0; from < texts.length; from += PAGES_PER_STATEMENT) {
    const part = texts.slice(from, from + PAGES_PER_STATEMENT).map(splitChinese);
    yield {
      sql: "INSERT INTO plain_index (rowid, text) SELECT CAST(? + key AS INTEGER), value FROM json_each(?)",
      values: [firstId + from, JSON.stringify(part)],
    };
  }
}

function choices<Item>(items: Item[], count: number): Item[][] {
  if (count === 0) return [[]];
  return items.flatMap((item, at) => choices(items.slice(at + 1), count - 1).map((rest) => [item, ...rest]));
}

export interface PlainSearch extends Partial<ReportKey> {
  keywords: string[];
  matchMode?: MatchMode;
  reportType: string;
  size?: number;
}

export function plainSearch({ keywords, matchMode = "ANY", stockCode, reportType, size = 5 }: PlainSearch): Statement {
  const phrases = keywords.map((keyword) => `"${splitChinese(keyword).replaceAll('"', '""')}"`);
  const match = choices(phrases, keywordsNeeded(matchMode, phrases.length))
    .map((all) => `(${all.join(" AND ")})`)
    .join(" OR ");
  return {
    sql: `SELECT stock_code, page FROM plain_index CROSS JOIN plain_pages ON plain_pages.id = plain_index.rowid
          WHERE plain_index MATCH ? AND report_type = ? ${stockCode ? "AND stock_code = ?" : ""} ORDER BY bm25(plain_index) LIMIT ${size}`,
    values: [match, reportType, ...(stockCode ? [stockCode] : [])],
  };
}
