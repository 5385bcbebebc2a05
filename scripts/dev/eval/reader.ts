// Opens random cells in Chromium. What lies under the light is judged by poppler for a PDF and by the browser for an
// HTML filing, so nothing here rests on the layout that Folio stores.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import Papa from "papaparse";
import type { Page as Tab } from "playwright-core";
import { placeUrl } from "../../../src/core/citation.ts";
import { callTool } from "../../server/mcp-client.ts";
import { launchBrowser } from "../shared/chromium.ts";
import { report } from "../shared/measure.ts";
import { isInSplit } from "./held-out.ts";
import { type CitedCell, judgeFiling, judgePdf } from "./lit-cell.ts";
import type { EvalOptions } from "./options.ts";

const CELL_COUNT = 100;
const MIN_RIGHT = 99;
const SEED = Number(process.env.FOLIO_SEED ?? 1);
/** A folder for a screenshot of each cell. */
const SCREENSHOTS = process.env.FOLIO_SCREENSHOTS;
const MAX_PAGES_TRIED = 200;
/** A cell after the row's label that holds `1,234`, `$(12.5)` or `7%`. */
const NUMBER_CELL = /(?<=\t\$?)\(?-?\d[\d,.]*\)?%?(?=\t|$)/g;

interface Report {
  file: string;
  market: string;
  stockCode: string;
  reportType: string;
}

/** Park and Miller's generator. */
function seededPicker(seed: number): (count: number) => number {
  let state = seed;
  return (count) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % count;
  };
}

/** A random number in a table row, on a random page that has one. */
async function pickCell(client: Client, source: Report, pick: (count: number) => number): Promise<CitedCell> {
  const { market, stockCode, reportType } = source;
  const [listing = ""] = await callTool(client, "listFinancialReports", { market, stockCode, reportType });
  const { pageCount, url } = JSON.parse(listing).reports.find((entry: Report) => entry.reportType === reportType);
  for (let tried = 0; tried < MAX_PAGES_TRIED; tried++) {
    const page = 1 + pick(pageCount);
    const request = { market, stockCode, reportType, startPage: page, pageCount: 1 };
    const [reply = ""] = await callTool(client, "getFinancialReportPages", request);
    const text = /--- Page \d+ ---\n(.*)\n\[stock_code\]/s.exec(reply)?.[1] ?? "";
    const cells = text.split("\n").flatMap((line, row) =>
      [...line.matchAll(NUMBER_CELL)].map(({ 0: number, index: column }) => ({
        url: placeUrl(url, { page, row, column, length: number.length }),
        page,
        number,
        label: line.split("\t")[0] ?? "",
      })),
    );
    // A page number in a footer is no table.
    if (cells.length >= 4) return cells[pick(cells.length)] as CitedCell;
  }
  throw new Error(`No table was found in ${source.file}.`);
}

/** Follows a link. Within the document that is open already it does so in place, as the reader's own links do. */
async function follow(tab: Tab, url: string): Promise<void> {
  if (new URL(tab.url()).pathname === new URL(url).pathname) {
    await tab.evaluate((href) => {
      document.body.dataset.original = "loading";
      document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
    }, url);
  } else {
    await tab.goto(url);
  }
  await tab.waitForSelector('body:not([data-original="loading"])', { timeout: 120_000 });
}

const kindOf = ({ file, market }: Report): string => (file.endsWith(".pdf") ? `${market} PDF` : "HTML");

/** The report of each cell: as many of one kind as of another, and the cells of one report together. */
function pickReports(reports: Report[], pick: (count: number) => number): Report[] {
  const kinds = [...new Set(reports.map(kindOf))];
  return Array.from({ length: CELL_COUNT }, (_, count) => {
    const ofKind = reports.filter((candidate) => kindOf(candidate) === kinds[count % kinds.length]);
    return ofKind[pick(ofKind.length)] as Report;
  }).sort((a, b) => a.file.localeCompare(b.file));
}

export async function run({ corpus, split, server }: EvalOptions): Promise<void> {
  const list = readFileSync(join(corpus, "reports.csv"), "utf8");
  const listed = Papa.parse<Report>(list, { header: true, skipEmptyLines: true }).data;
  const inSplit = listed.filter(({ stockCode }) => isInSplit(split, stockCode));
  const pick = seededPicker(SEED);
  const results: { kind: string; isRight: boolean }[] = [];
  const { client } = await server();
  const browser = await launchBrowser();
  if (SCREENSHOTS) mkdirSync(SCREENSHOTS, { recursive: true });
  try {
    const tab = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    for (const [index, source] of pickReports(inSplit, pick).entries()) {
      const kind = kindOf(source);
      const cell = await pickCell(client, source, pick);
      await follow(tab, cell.url);
      const fault = await (kind === "HTML" ? judgeFiling(tab, cell) : judgePdf(tab, cell, join(corpus, source.file)));
      if (SCREENSHOTS) await tab.screenshot({ path: join(SCREENSHOTS, `${index}${fault ? "-miss" : ""}.jpg`) });
      if (fault)
        console.log(`  miss ${index}: ${source.file} p. ${cell.page} "${cell.label}" ${cell.number}: ${fault}`);
      results.push({ kind, isRight: !fault });
    }
  } finally {
    await browser.close();
  }
  const score = (some: typeof results): string => `${some.filter(({ isRight }) => isRight).length} of ${some.length}`;
  for (const kind of new Set(inSplit.map(kindOf))) report(kind, score(results.filter((one) => one.kind === kind)));
  const met = results.filter(({ isRight }) => isRight).length >= MIN_RIGHT;
  report("lit on the cited number", score(results), { text: `at least ${MIN_RIGHT}`, met });
}
