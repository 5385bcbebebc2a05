import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type LocalServer, type LocalServerOptions, startLocalServer } from "./local-server.ts";

export interface TemporaryServer extends LocalServer {
  dataDir: string;
}

/** A server on a new, empty store, which `stop()` deletes. */
export async function startTemporaryServer(
  options: Omit<LocalServerOptions, "dataDir"> = {},
): Promise<TemporaryServer> {
  const dataDir = await mkdtemp(join(tmpdir(), "folio-store-"));
  const server = await startLocalServer({ ...options, dataDir });
  const stop = async (): Promise<void> => {
    await server.stop();
    // Windows keeps the files locked for a moment after the server has gone.
    await rm(dataDir, { recursive: true, force: true, maxRetries: 10 });
  };
  return { ...server, dataDir, stop };
}
