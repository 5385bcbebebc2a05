import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { refuse } from "../../src/core/refusal.ts";
import { LibraryClient } from "../library/client.ts";
import { borrowLocalServer, type LocalServerOptions } from "./local-server.ts";
import { callTool, connectMcp } from "./mcp-client.ts";
import { PACKAGE_ROOT } from "./package.ts";

const SAMPLES = join(PACKAGE_ROOT, "scripts/samples");
const SAMPLE_FIGURES = { stockCodes: ["SAMPLE"], market: "US", metrics: ["revenue", "gross_margin"] };
const MADE_UP_FIGURES = {
  title: "A fictional company's revenue and margin",
  categories: ["2023", "2024", "2025"],
  series_names: ["Revenue", "Gross margin"],
  series_types: ["bar", "line"],
  series_data: [
    [410, 475, 560],
    [38.5, 40.1, 42.7],
  ],
  y_axis_names: ["USD million", "%"],
};

async function load(client: LibraryClient): Promise<void> {
  console.log("Loading the fictional sample reports...");
  const { ingest } = await import("../ingest/ingest.ts");
  const request = { sources: [join(SAMPLES, "reports.csv")], companyLists: [join(SAMPLES, "companies.csv")] };
  const tally = await ingest(client, { ...request, readers: 1 }, { log: () => {}, error: console.error });
  if (tally.failures.size > 0) refuse("The samples did not load.", "Start again, or add --no-samples.");
}

/**
 * Loads the samples into an empty store, on a server of its own, so that the real port never answers without them.
 * A note in the store lets an interrupted load finish, and spares later starts the check.
 */
export async function offerSamples(options: Omit<LocalServerOptions, "port">): Promise<void> {
  const note = join(options.dataDir, "samples.txt");
  const state = existsSync(note) ? readFileSync(note, "utf8") : "new";
  if (state === "settled") return;

  const server = await borrowLocalServer(options);
  try {
    // Another `folio serve` has the store, and this one is about to be refused.
    if (!server.temporary) return;
    const client = new LibraryClient(server.origin, options.vars?.INGEST_TOKEN);
    const isEmpty = async (): Promise<boolean> =>
      (await client.listReports()).length === 0 && (await client.listCompanies()).length === 0;
    if (state !== "new" || (await isEmpty())) {
      writeFileSync(note, "loading");
      await load(client);
    }
    writeFileSync(note, "settled");
  } finally {
    server.release();
  }
}

/** Makes a chart as an assistant would: from a sample company's reports, where the store has them. */
export async function exampleChart(origin: string, token?: string): Promise<string> {
  const mcp = await connectMcp(origin, token);
  try {
    const dataId = await callTool(mcp, "getFinancialMetrics", SAMPLE_FIGURES).then(
      ([figures = ""]) => JSON.parse(figures).data_id,
      () => undefined,
    );
    const data = dataId ? { data_id: dataId } : MADE_UP_FIGURES;
    const [link = ""] = await callTool(mcp, "createBarLineChart", data);
    return link;
  } finally {
    await mcp.close();
  }
}
