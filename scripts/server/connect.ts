import { quote, refuse } from "../../src/refusal.ts";
import { LibraryClient } from "../library/client.ts";
import { borrowLocalServer } from "./local-server.ts";
import { resolveDataDir } from "./local-store.ts";
import { readSettings } from "./settings.ts";

/** The values of `--url` and `--data`. */
export interface Target {
  url?: string;
  data?: string;
}

function parseOrigin(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  return refuse(`--url ${quote(url)} is not a web address.`, "Give the server's origin: --url http://localhost:8787");
}

/** Runs `work` against the server at `url`, or else against the local store, starting a server if none runs on it. */
export async function withLibrary<Result>(
  { url, data }: Target,
  work: (client: LibraryClient) => Promise<Result>,
): Promise<Result> {
  const vars = readSettings();
  if (url !== undefined) return work(new LibraryClient(parseOrigin(url), vars.INGEST_TOKEN));
  const server = await borrowLocalServer({ dataDir: resolveDataDir(data), vars });
  try {
    return await work(new LibraryClient(server.origin, vars.INGEST_TOKEN));
  } finally {
    server.release();
  }
}
