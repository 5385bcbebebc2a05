import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { callTool, connectMcp } from "../../../server/mcp-client.ts";
import { typeset } from "../../samples/typeset.ts";
import { launchBrowser } from "../../shared/chromium.ts";
import { report } from "../../shared/measure.ts";
import { reportText } from "./fictional-files.ts";

/** Where a command runs. */
export interface Place {
  cwd: string;
  env: Record<string, string | undefined>;
  extendEnv?: boolean;
}

/** What a server printed at its start. */
export interface Served {
  origin: string;
  link: string;
}

/** Reports whether a step ends without an error. */
export async function check(what: string, step: () => Promise<unknown>): Promise<void> {
  const failure = await step().then(() => undefined, String);
  report(what, failure ?? "works", { text: "works", met: failure === undefined });
}

/** Runs `work` once the command has printed its addresses, and then stops it as Ctrl-C would. */
export async function whileServing(
  [command = "", ...args]: string[],
  place: Place,
  work: (served: Served) => Promise<void>,
): Promise<void> {
  const running = execa(command, args, { ...place, all: true, reject: false, detached: true, timeout: 900_000 });
  let output = "";
  for await (const line of running.iterable({ from: "all" })) {
    output += `${line}\n`;
    if (!line.startsWith("Store:")) continue;
    const [origin = "", link = ""] = [/http\S+(?=\/mcp)/, /http\S+\.html/].map((pattern) => pattern.exec(output)?.[0]);
    await work({ origin, link }).finally(() => process.kill(-Number(running.pid), "SIGINT"));
  }
  if (!output.includes("Store:")) throw new Error(`${command} ${args.join(" ")} did not start:\n${output}`);
}

export async function expectSearch({ origin }: Served, stockCode: string, keyword: string): Promise<void> {
  const mcp = await connectMcp(origin);
  const search = { stockCode, keywords: [keyword] };
  const [text = ""] = await callTool(mcp, "financialKeywordSearch", search).finally(() => mcp.close());
  if (!text.includes("--- Fragment 1")) throw new Error(text);
}

async function expectInBrowser(url: string, selector: string): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await page.waitForSelector(selector, { timeout: 120_000 });
  } finally {
    await browser.close();
  }
}

export const expectChart = (link: string): Promise<void> =>
  expectInBrowser(link, "[_echarts_instance_] :is(svg, canvas)");

/** The link to the cell that a company's revenue of 2024 is printed in. */
export async function revenueLink({ origin }: Served, stockCode: string): Promise<string> {
  const mcp = await connectMcp(origin);
  const request = { stockCodes: [stockCode], metrics: ["revenue"], reportTypes: ["2024a4"] };
  const [text = ""] = await callTool(mcp, "getFinancialMetrics", request).finally(() => mcp.close());
  return JSON.parse(text).figures[0].url;
}

/** Loads a PDF with the given `folio`, and opens the link of a figure in it until the cell is lit on the PDF's page. */
export async function expectCitedCell(
  served: Served,
  [command = "", ...args]: string[],
  place: Place,
  folder: string,
  flags: string[] = [],
): Promise<void> {
  const path = join(folder, "US_KITEZ_2024a4.pdf");
  await writeFile(path, await typeset(reportText("KITEZ", { revision: 0, pageCount: 4 })));
  await execa(command, [...args, "ingest", path, ...flags], place);
  const link = await revenueLink(served, "KITEZ");
  if (!/<mark[^>]*>900,000</.test(await (await fetch(link)).text())) throw new Error(`${link} marks another cell.`);
  await expectInBrowser(link, 'body[data-original="shown"] .lit');
}
