import { Command } from "commander";
import { refuse } from "../../src/core/refusal.ts";
import { startLocalServer } from "../server/local-server.ts";
import { resolveDataDir } from "../server/local-store.ts";
import { readSettings } from "../server/settings.ts";
import { databasesOption, dataOption, examples, wholeNumber } from "./options.ts";

interface ServeOptions {
  port: number;
  data?: string;
  samples: boolean;
  databases?: number;
}

/** The example is a call like any other, so a lockout from before the restart refuses it. The server is still fine. */
const withoutChart = (error: Error): string => `none this time. ${error.message}`;

async function serve({ port, data, samples, databases }: ServeOptions): Promise<void> {
  const options = { dataDir: resolveDataDir(data), databases, vars: readSettings() };
  const { exampleChart, offerSamples } = await import("../server/samples.ts");
  if (samples) await offerSamples(options);
  const server = await startLocalServer({ ...options, port });

  let wasAskedToStop = false;
  for (const signal of ["SIGINT", "SIGTERM"]) {
    // Not `once`: npm passes on the Ctrl-C that the terminal has already sent.
    process.on(signal, () => {
      wasAskedToStop = true;
      void server.stop();
    });
  }
  try {
    const token = options.vars.ACCESS_TOKEN?.trim();
    const lines = [
      `MCP URL:  ${server.origin}/mcp${token ? " (needs ACCESS_TOKEN)" : ""}`,
      ...(samples ? [`A chart:  ${await exampleChart(server.origin, token).catch(withoutChart)}`] : []),
      `Gallery:  ${server.origin}/`,
      `Store:    ${options.dataDir}`,
    ];
    console.log(`Folio is running. Ctrl-C stops it.\n${lines.join("\n")}`);
    server.showLogs();
    await server.ended;
  } finally {
    await server.stop();
  }
  if (!wasAskedToStop) refuse("The server stopped unexpectedly.", "Start it again: the store is intact.");
}

export const serveCommand = new Command("serve")
  .description("run Folio on this computer")
  .option("--port <port>", "the port to listen on; 0 picks a free one", wholeNumber(0, 65535), 8787)
  .addOption(dataOption())
  .option("--no-samples", "leave an empty store empty")
  .addOption(databasesOption())
  .addHelpText("after", examples("folio serve", "folio serve --port 9000 --data ./library --no-samples"))
  .action(serve);
