import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { execa } from "execa";
import PDFDocument from "pdfkit";
import { callTool, connectMcp } from "../../../server/mcp-client.ts";
import { launchBrowser } from "../../shared/chromium.ts";
import { report } from "../../shared/measure.ts";

/** Where a command runs. */
export interface Place {
  cwd: string;
  env: Record<string, string | undefined>;
  extendEnv?: boolean;
}

/** What a server printed at its start. */
interface Served {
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
  command: string,
  args: string[],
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

export async function expectChart({ link }: Served): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(link);
    await page.waitForSelector("[_echarts_instance_] :is(svg, canvas)");
  } finally {
    await browser.close();
  }
}

export async function writePdf(path: string, sentence: string): Promise<void> {
  const pdf = new PDFDocument().text(`${sentence}\n`.repeat(20));
  pdf.end();
  await pipeline(pdf, createWriteStream(path));
}
