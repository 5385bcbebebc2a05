import { join } from "node:path";
import { execaNode } from "execa";
import { LibraryClient } from "../../scripts/library/client.ts";
import { callTool, connectMcp } from "../../scripts/server/mcp-client.ts";
import { PACKAGE_ROOT } from "../../scripts/server/package.ts";
import { startTemporaryServer } from "../../scripts/server/temporary-server.ts";

/**
 * A server on an empty store, with a library client and a real MCP client.
 *
 *     const server = await startTestServer({ vars: { CHART_TTL_DAYS: "7" } });
 *     const [link] = await server.call("createBarChart", { categories: ["A"], series_data: [[1]] });
 *     await server.stop();
 */
export async function startTestServer(options = {}) {
  const server = await startTemporaryServer(options);
  const mcp = await connectMcp(server.origin, options.vars?.ACCESS_TOKEN);
  return {
    ...server,
    mcp,
    library: new LibraryClient(server.origin, options.vars?.INGEST_TOKEN),
    call: (name, args) => callTool(mcp, name, args),
    async stop() {
      await mcp.close();
      await server.stop();
    },
  };
}

/** Runs the real command line. The result has `exitCode`, `stdout`, `stderr` and `all`; a failure does not throw. */
export function folio(args, options = {}) {
  return execaNode(join(PACKAGE_ROOT, "scripts/folio.mjs"), args, {
    nodeOptions: [],
    reject: false,
    all: true,
    ...options,
  });
}
