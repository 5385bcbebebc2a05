// Opens random cells in Chromium. What lies under the light is judged by poppler for a PDF and by the browser for an
// HTML filing, so nothing here rests on the layout that Folio stores.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import Papa from "papaparse";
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
  const { pageCount, url } = JSON.parse(listing).reports[0];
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

export async function run({ corpus, split, server }: EvalOptions): Promise<void> {
  const list = readFileSync(join(corpus, "reports.csv"), "utf8");
  const reports = Papa.parse<Report>(list, { header: true, skipEmptyLines: true }).data;
  const kindOf = ({ file, market }: Report): string => (file.endsWith(".pdf") ? `${market} PDF` : "HTML");
  const inSplit = reports.filter(({ stockCode }) => isInSplit(split, stockCode));
  const kinds = [...new Set(inSplit.map(kindOf))];
  const rightByKind = new Map(kinds.map((kind): [string, boolean[]] => [kind, []]));
  const pick = seededPicker(SEED);
  const { client } = await server();
  const browser = await launchBrowser();
  if (SCREENSHOTS) mkdirSync(SCREENSHOTS, { recursive: true });
  try {
    const tab = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    for (let count = 0; count < CELL_COUNT; count++) {
      const kind = kinds[count % kinds.length] as string;
      const candidates = inSplit.filter((candidate) => kindOf(candidate) === kind);
      const source = candidates[pick(candidates.length)] as Report;
      const cell = await pickCell(client, source, pick);
      await tab.goto(cell.url);
      await tab.waitForSelector('body:not([data-original="loading"])', { timeout: 120_000 });
      const fault =
        kind === "HTML" ? await judgeFiling(tab, cell) : await judgePdf(tab, cell, join(corpus, source.file));
      if (SCREENSHOTS) await tab.screenshot({ path: join(SCREENSHOTS, `${count}${fault ? "-miss" : ""}.png`) });
      if (fault)
        console.log(`  miss ${count}: ${source.file} p. ${cell.page} "${cell.label}" ${cell.number}: ${fault}`);
      rightByKind.get(kind)?.push(!fault);
    }
  } finally {
    await browser.close();
  }
  for (const [kind, results] of rightByKind) report(kind, `${results.filter(Boolean).length} of ${results.length}`);
  const right = [...rightByKind.values()].flat().filter(Boolean).length;
  report("lit on the cited number", `${right} of ${CELL_COUNT}`, {
    text: `at least ${MIN_RIGHT}`,
    met: right >= MIN_RIGHT,
  });
}
