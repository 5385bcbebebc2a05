import type { Client } from "@modelcontextprotocol/client";
import type { Document } from "../../../src/core/document.ts";
import { LINE_METRICS, STATEMENT_LINES } from "../../../src/core/metrics/index.ts";
import { LibraryClient } from "../../library/client.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { medianTimes, report, reportRatio } from "../shared/measure.ts";
import { type MeteredRuntime, startMeteredRuntime } from "../shared/metered-runtime.ts";

const COMPANIES = 5000;
/** These are uploaded, and the rest are copies of their catalogue rows. */
const UPLOADED = 10;
const YEARS = Array.from({ length: 8 }, (_, index) => 2017 + index);
const OTHER_PERIODS = ["2022a4", "2023q1", "2023h2", "2023q3", "2023a4", "2024q1", "2024h2", "2024q3", "2025a4"];
const ROUNDS = 100;

const codeOf = (index: number): string => String(900_000 + index);

const SCREEN = { market: "CN-A", reportType: "2024a4", metrics: ["revenue", "gross_margin", "net_profit_growth"] };
const GRID = {
  stockCodes: Array.from({ length: UPLOADED }, (_, index) => `9900${index}`),
  market: "HK",
  metrics: [
    ...["revenue", "net_profit", "total_assets", "operating_cash_flow", "basic_eps"],
    ...["gross_margin", "revenue_growth", "roe", "current_ratio", "free_cash_flow"],
  ],
};

/** A report with every standard line for two years, of the size that real rows have. */
function inventedReport(market: "CN-A" | "HK", stockCode: string, year: number): Document {
  const figures = LINE_METRICS.flatMap((metric, line) =>
    [year, year - 1].map((columnYear, column) => ({
      metric,
      period: `${columnYear}a4`,
      value: Math.round(1e11 * (2 + Math.sin(Number(stockCode) * (line + 1) + columnYear))) / 100,
      currency: "CNY",
      label: STATEMENT_LINES[metric].chinese,
      page: 1,
      row: line,
      column: 10 + 20 * column,
      length: 16,
    })),
  );
  const chapters = Array.from({ length: 40 }, (_, index) => ({
    title: `An invented chapter, number ${index}`,
    page: 1,
  }));
  return {
    header: {
      market,
      stockCode,
      reportType: `${year}a4`,
      kind: "periodic_report",
      edition: "full",
      sourceHash: `${stockCode} ${year}`,
    },
    analysis: { outline: { chapters, statements: [] }, tables: [], figures, missing: [] },
    pages: [{ text: "Invented", layout: [] }],
  };
}

/**
 * Copies the catalogue rows of every CN-A report of 2024, once for each row of `variants (step, code_step, period)`.
 * Uploading 50,000 reports would take an hour.
 */
async function copyReports(
  { catalog }: MeteredRuntime,
  variants: [step: number, codeStep: number, period: string][],
): Promise<void> {
  const changed: Record<string, string> = {
    copy: "copy + (variant.value ->> 0)",
    id: "printf('doc_%012x', copy + (variant.value ->> 0))",
    stock_code: "CAST(stock_code + (variant.value ->> 1) AS TEXT)",
    report_type: "variant.value ->> 2",
  };
  // The lines that the screen does not read are left out of the copies, which would otherwise fill a gigabyte.
  const isCopied = {
    documents: "true",
    figures: "metric IN ('revenue', 'cost_of_revenue', 'net_profit', 'total_assets')",
  };
  for (const [table, condition] of Object.entries(isCopied)) {
    const { results } = await catalog.prepare(`PRAGMA table_info(${table})`).all<{ name: string }>();
    const columns = results.map(({ name }) => changed[name] ?? `source.${name}`);
    await catalog
      .prepare(
        `INSERT INTO ${table} SELECT ${columns.join(", ")} FROM json_each(?) AS variant
         CROSS JOIN (SELECT * FROM ${table} WHERE market = 'CN-A' AND report_type = '2024a4' AND ${condition}) AS source`,
      )
      .bind(JSON.stringify(variants))
      .run();
  }
}

async function fill(runtime: MeteredRuntime): Promise<void> {
  const library = new LibraryClient(runtime.origin);
  await library.putCompanies(
    Array.from({ length: COMPANIES }, (_, index) => ({
      market: "CN-A",
      stockCode: codeOf(index),
      names: [{ name: `Invented ${index}`, kind: "given" }],
    })),
  );
  for (const [index, stockCode] of GRID.stockCodes.entries()) {
    await library.putDocument(inventedReport("CN-A", codeOf(index), 2024));
    for (const year of YEARS) await library.putDocument(inventedReport("HK", stockCode, year));
  }
  const groups = Array.from({ length: COMPANIES / UPLOADED - 1 }, (_, index) => index + 1);
  await copyReports(
    runtime,
    groups.map((group) => [100 * group, UPLOADED * group, "2024a4"]),
  );
}

async function rowsReadByScreen(runtime: MeteredRuntime, client: Client): Promise<number> {
  await runtime.takeUsage();
  const [text = ""] = await callTool(client, "screenCompanies", SCREEN);
  if (JSON.parse(text).matched !== COMPANIES) throw new Error(`The screen did not match every company: ${text}`);
  return (await runtime.takeUsage()).rowsRead;
}

export async function run(): Promise<void> {
  const runtime = await startMeteredRuntime();
  try {
    await fill(runtime);
    const client = await connectMcp(runtime.origin);
    const [grid = ""] = await callTool(client, "getFinancialMetrics", GRID);
    if (JSON.parse(grid).figures.length !== 800) throw new Error("The call did not give 800 figures.");
    const times = await medianTimes(
      {
        ping: () => client.ping(),
        screen: () => callTool(client, "screenCompanies", SCREEN),
        grid: () => callTool(client, "getFinancialMetrics", GRID),
      },
      ROUNDS,
    );
    reportRatio(
      `a screen of ${COMPANIES} companies on three metrics, against a ping`,
      times.screen,
      times.ping,
      "ms",
      15,
    );
    reportRatio("ten companies by ten metrics by eight years, against a ping", times.grid, times.ping, "ms", 8);

    const withOnePeriod = await rowsReadByScreen(runtime, client);
    for (const [index, period] of OTHER_PERIODS.entries())
      await copyReports(runtime, [[100_000 * (index + 1), 0, period]]);
    const withTen = await rowsReadByScreen(runtime, client);
    report("rows that the screen reads with ten periods loaded", `${withTen} against ${withOnePeriod} with one`, {
      text: "no more",
      met: withTen <= withOnePeriod,
    });
    await client.close();
  } finally {
    await runtime.stop();
  }
}
