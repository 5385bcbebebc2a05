import type { Document } from "../../../src/core/document.ts";
import type { Table } from "../../../src/core/table.ts";
import { LibraryClient } from "../../library/client.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { startTemporaryServer } from "../../server/temporary-server.ts";
import { medianTimes, reportRatio } from "../shared/measure.ts";

const ROUNDS = 100;
const YEARS = [2017, 2018, 2019, 2020, 2021, 2022, 2023, 2024];
/** The size of a large US company's cash flow statement. */
const ROWS = 45;
const KEY = { market: "US", stockCode: "ZZTB" } as const;

/** Three years side by side. Every ninth row is renamed each year, and every eleventh is restated. */
function statement(year: number): Table {
  const periods = [year, year - 1, year - 2];
  const rows = Array.from({ length: ROWS }, (_, row) => ({
    label: `Proceeds from invented activity ${row}${row % 9 === 0 ? ` as worded in ${year}` : ""}`,
    section: `Cash flows of kind ${Math.floor(row / 15)}`,
    unit: "USD",
    exponent: 6,
    page: 1,
    row,
    cells: periods.map((period, at) => {
      const millions = 101 + (((row + 1) * period * 7919) % 9000) + (row % 11 === 5 ? at : 0);
      return { value: millions * 1e6, page: 1, row, column: 50 + 8 * at, length: 5 };
    }),
  }));
  const columns = periods.map((period) => ({ head: `${period}`, periodEnd: `${period}-12-31`, months: 12 }));
  return {
    title: "Statement of Cash Flows",
    page: 1,
    lastPage: 1,
    headRows: [],
    statements: ["cash_flow"],
    columns,
    rows,
  };
}

function report(year: number): Document {
  const table = statement(year);
  const statements = [{ kind: "cash_flow" as const, title: table.title, page: 1, lastPage: 1 }];
  return {
    header: { ...KEY, reportType: `${year}a4`, kind: "periodic_report", edition: "full", sourceHash: `${year}` },
    analysis: {
      periodEnd: `${year}-12-31`,
      outline: { chapters: [], statements },
      tables: [table],
      figures: [],
      missing: [],
    },
    pages: [{ text: table.rows.map(({ label }) => label).join("\n"), layout: [] }],
  };
}

/** Data that was saved a moment ago is not written again, unless its expiry has to be renewed. Both cases are timed. */
async function measure(what: string, vars: Record<string, string>): Promise<void> {
  const server = await startTemporaryServer({ vars });
  try {
    const library = new LibraryClient(server.origin);
    for (const year of YEARS) await library.putDocument(report(year));
    const client = await connectMcp(server.origin);
    const get = (years: number[]): Promise<unknown> =>
      callTool(client, "getFinancialTable", {
        ...KEY,
        table: "cash_flow",
        reportTypes: years.map((year) => `${year}a4`),
      });
    const { ping, one, eight } = await medianTimes(
      { ping: () => client.ping(), one: () => get(YEARS.slice(-1)), eight: () => get(YEARS) },
      ROUNDS,
    );
    reportRatio(`median statement, ${what}, against a ping`, one, ping, "ms", 3);
    reportRatio(`median of eight statements joined, ${what}, against a ping`, eight, ping, "ms", 8);
    await client.close();
  } finally {
    await server.stop();
  }
}

export async function run(): Promise<void> {
  await measure("with its data written", { CHART_TTL_DAYS: "1" });
  await measure("with its data already stored", {});
}
