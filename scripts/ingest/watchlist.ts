import type { CompanyKey } from "../../src/core/identifiers.ts";
import { type Fault, quote, refuse } from "../../src/core/refusal.ts";
import { isWorkbook, type ListFile, listText } from "../../src/sources/lists/sheets.ts";
import { cleanCell, type Layout, mapRows, readRows } from "../../src/sources/lists/table.ts";
import { COMPANY_COLUMNS, readCode, readCompanyKey, readMarket } from "../../src/sources/lists/values.ts";
import { openList } from "./open-list.ts";

export interface Watchlist {
  items: CompanyKey[];
  faults: Fault[];
}

const LAYOUT: Layout = {
  columns: { market: COMPANY_COLUMNS.market, exchange: ["exchange", "交易所"], code: COMPANY_COLUMNS.code },
  required: ["code"],
};

function readEntry(entry: string): CompanyKey {
  // Any short word of a title or a note would pass for a US ticker.
  if (!/[:：\d]/.test(entry)) refuse(`${quote(entry)} names no market.`, "Write US:AAPL, and start a note with #.");
  return readCompanyKey(entry);
}

function readLines(file: ListFile): Watchlist {
  if (isWorkbook(file)) refuse(`${file.name} has no stockCode column.`, "Give it the header market,stockCode.");
  const lines = listText(file)
    .split("\n")
    .map((text, index) => ({ text, where: `Line ${index + 1} of ${file.name}`, overflows: false }));
  return mapRows(lines, ({ text }) =>
    text
      .replace(/#.*/, "")
      .split(/([:：])/)
      .map((part) => part.trim())
      .join("")
      .split(/[\s,;，]+/)
      .flatMap((entry) => cleanCell(entry) ?? [])
      .map(readEntry),
  );
}

/** The companies to fetch: `US:AAPL` entries with `#` comments, or any table with market and stockCode columns. */
export async function readWatchlist(path: string, encoding?: string): Promise<Watchlist> {
  const file = await openList(path, encoding);
  const rows = await readRows(file, [LAYOUT]);
  const list = rows
    ? mapRows(rows, ({ values }) => {
        if (!("market" in values || "exchange" in values)) return [readCompanyKey(values.code ?? "")];
        // A ticker of London or Toronto may be another company's in New York.
        const market = readMarket(values.market ?? values.exchange);
        return [{ market, stockCode: readCode(values.code, market) }];
      })
    : readLines(file);
  if (list.items.length + list.faults.length === 0) refuse(`${path} names no company.`, "Add lines such as US:AAPL.");
  return list;
}
