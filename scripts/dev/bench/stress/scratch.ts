import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import { connectMcp } from "../../../server/mcp-client.ts";
import { startTemporaryServer } from "../../../server/temporary-server.ts";

export async function withFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "folio-bench-"));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

/** Runs `work` against a server on an empty store. */
export async function withServer<Result>(
  work: (origin: string, mcp: Client) => Promise<Result>,
  vars?: Record<string, string>,
): Promise<Result> {
  const server = await startTemporaryServer({ vars });
  try {
    const mcp = await connectMcp(server.origin);
    return await work(server.origin, mcp).finally(() => mcp.close());
  } finally {
    await server.stop();
  }
}
