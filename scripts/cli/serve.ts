import { Command } from "commander";
import { refuse } from "../../src/refusal.ts";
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

async function serve({ port, data, databases }: ServeOptions): Promise<void> {
  const dataDir = resolveDataDir(data);
  const server = await startLocalServer({ dataDir, port, databases, vars: readSettings() });
  console.log(`MCP URL:  ${server.origin}/mcp\nStore:    ${dataDir}`);
  server.showLogs();
  await server.ended;
  refuse("The server stopped unexpectedly.", "Start it again: the store is intact.");
}

export const serveCommand = new Command("serve")
  .description("run Folio on this computer")
  .option("--port <port>", "the port to listen on; 0 picks a free one", wholeNumber(0, 65535), 8787)
  .addOption(dataOption())
  .option("--no-samples", "leave an empty store empty")
  .addOption(databasesOption())
  .addHelpText("after", examples("folio serve", "folio serve --port 9000 --data ./library --no-samples"))
  .action(serve);
