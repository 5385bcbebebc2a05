import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import type { Browser } from "playwright-core";
import { runCommand } from "../../cli/program.ts";
import { callTool } from "../../server/mcp-client.ts";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { findBrowser, launchBrowser, NO_BROWSER } from "../shared/chromium.ts";
import { median, medianTimes, report, reportRatio, time } from "../shared/measure.ts";
import { withServer } from "./stress/scratch.ts";

const ZOOM_ROUNDS = 20;
const PICTURE_ROUNDS = 40;

/** A wandering line, the same in every run. */
function lineOf(length: number): Record<string, unknown> {
  const values = Array.from({ length }, (_, at) => 100 + 30 * Math.sin((at * 20) / length) + 5 * Math.sin(at ** 1.3));
  return {
    title: "A wandering line",
    categories: values.map((_, at) => `t${at}`),
    series_data: [values.map((value) => Number(value.toFixed(2)))],
  };
}

async function measureCalls(client: Client): Promise<void> {
  const [week, large, largest] = [7, 10_000, 100_000].map(lineOf);
  const draw =
    (chart = {}) =>
    (): Promise<unknown> =>
      callTool(client, "createLineChart", chart);
  const small = await medianTimes({ ping: () => client.ping(), chart: draw(week) }, 500);
  reportRatio("a 7-point chart call against a ping", small.chart, small.ping, "ms", 2);
  const big = await medianTimes({ large: draw(large), largest: draw(largest) }, 20);
  reportRatio("a call with 100,000 values against one with 10,000", big.largest, big.large, "ms", 11);
}

/** A search alone, and beside four requests for the picture of the largest heatmap, once that picture exists. */
async function measurePicture(origin: string, client: Client): Promise<void> {
  await runCommand(["ingest", "--url", origin, join(PACKAGE_ROOT, "scripts/samples/reports.csv")]);
  const cell = (row: number, column: number): number => Math.round(1e4 * Math.sin(row * 7 + column ** 1.1)) / 100;
  const series_data = Array.from({ length: 100 }, (_, row) => Array.from({ length: 1000 }, (_, at) => cell(row, at)));
  const [, details = ""] = await callTool(client, "createMatrixChart", { series_data });
  const fetchPicture = async (): Promise<number> =>
    (await (await fetch(JSON.parse(details).image_url)).arrayBuffer()).byteLength;
  const firstDrawing = await time(fetchPicture);
  report(
    "the picture of a 1,000 by 100 heatmap",
    `${Math.round((await fetchPicture()) / 1000)} KB, drawn in ${firstDrawing.toFixed(0)} ms`,
  );

  const search = (): Promise<unknown> =>
    callTool(client, "financialKeywordSearch", { stockCode: "SAMPLE", keywords: ["revenue"] });
  const [alone, beside]: [number[], number[]] = [[], []];
  for (let round = 0; round < PICTURE_ROUNDS; round++) {
    alone.push(await time(search));
    const pictures = Promise.all(Array.from({ length: 4 }, fetchPicture));
    beside.push(await time(search));
    await pictures;
  }
  reportRatio(
    "a search beside four requests for that picture against one alone",
    median(beside),
    median(alone),
    "ms",
    3,
  );
}

/** The median frame while the chart zooms in or out once a frame, never showing less than a quarter of its points. */
async function zoomFrame(browser: Browser, client: Client, length: number): Promise<number> {
  const [link = ""] = await callTool(client, "createLineChart", lineOf(length));
  const page = await browser.newPage();
  await page.goto(link);
  const keys = Array.from({ length: ZOOM_ROUNDS }, () => ["+", "+", "-", "-"]).flat();
  const frames = await page.locator(".plot").evaluate(async (plot, keys) => {
    const times: number[] = [];
    for (const key of keys) {
      const started = performance.now();
      plot.dispatchEvent(new KeyboardEvent("keydown", { key }));
      if (key === "+" && document.querySelector(".controls > button[hidden]")) throw new Error("It did not zoom.");
      await new Promise(requestAnimationFrame);
      times.push(performance.now() - started);
    }
    return times;
  }, keys);
  await page.close();
  return median(frames);
}

async function measureZoom(client: Client): Promise<void> {
  if (!findBrowser()) return report("zooming", `skipped. ${NO_BROWSER}`);
  const browser = await launchBrowser();
  try {
    const baseline = await zoomFrame(browser, client, 100);
    const largest = await zoomFrame(browser, client, 100_000);
    reportRatio("a frame of zooming 100,000 points against 100", largest, baseline, "ms", 3);
  } finally {
    await browser.close();
  }
}

export function run(): Promise<void> {
  return withServer(async (origin, client) => {
    await measureCalls(client);
    await measurePicture(origin, client);
    await measureZoom(client);
  });
}
