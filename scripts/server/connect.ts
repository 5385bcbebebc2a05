import { quote, refuse } from "../../src/core/refusal.ts";
import { LibraryClient } from "../library/client.ts";
import { borrowLocalServer } from "./local-server.ts";
import { isStore, resolveDataDir } from "./local-store.ts";
import { readSettings } from "./settings.ts";

/** The values of `--url` and `--data`. */
export interface Target {
  url?: string;
  data?: string;
}

export function parseOrigin(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url).origin;
  return refuse(`--url ${quote(url)} is not a web address.`, "Give the server's origin: --url http://localhost:8787");
}

/** For a command that adds nothing, a mistyped folder would otherwise pass for an empty library. */
export function refuseMissingStore({ url, data }: Target): void {
  if (url !== undefined || isStore(resolveDataDir(data))) return;
  refuse(
    `There is no store at ${resolveDataDir(data)}.`,
    "Check --data, or make one with `folio serve` or `folio ingest`.",
  );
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
