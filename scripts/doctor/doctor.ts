import type { ServerStatus } from "../../src/core/status.ts";
import type { Settings } from "../../src/settings.ts";
import { refusalOf } from "../library/api-client.ts";
import { borrowLocalServer } from "../server/local-server.ts";
import { isStore } from "../server/local-store.ts";
import { bearer, checkAccessToken, checkClaudeGetsThrough, checkDiscovery } from "./access-checks.ts";
import { asFailure, ask, Checklist, type Finding, failed, ok, skipped } from "./finding.ts";
import { checkBindings, checkDisk, checkFormat, checkLoading, checkRoom } from "./library-checks.ts";
import { checkProxy, checkSource } from "./network-checks.ts";

export interface Diagnosis {
  failures: number;
  /** Whether /health answered, and found no fault. */
  isHealthy: boolean;
}

/** /health opens every store, applies migrations, and reads every setting. */
async function checkHealth(origin: string): Promise<Finding> {
  const remedy = origin.endsWith(".workers.dev")
    ? "Some networks block workers.dev, as mainland China's do. Set HTTPS_PROXY, or deploy with a --domain of your own."
    : "Check the address and that the server runs. A new domain can take some minutes to answer.";
  const response = await ask(`${origin}/health`, {}, remedy);
  const body = (await response
    .clone()
    .json()
    .catch(() => undefined)) as { status?: unknown } | undefined;
  if (body?.status !== "ok") throw await refusalOf(response);
  return ok(`${origin} answers, and its settings are valid.`);
}

async function checkLibrary(list: Checklist, origin: string, token?: string): Promise<void> {
  let status: ServerStatus | undefined;
  await list.check("Ingest token", async () => {
    const response = await ask(`${origin}/api/status`, { headers: bearer(token) });
    if (response.status === 401 && !token) {
      return skipped("/api asks for a token, so the library was not checked.", "Set INGEST_TOKEN in the environment.");
    }
    if (response.status === 404)
      return failed("The server runs an earlier release.", "Run `folio deploy` to upgrade it.");
    if (!response.ok) throw await refusalOf(response);
    status = (await response.json()) as ServerStatus;
    return ok(token ? "INGEST_TOKEN opens /api." : "/api is open to this computer with no token.");
  });
  const checks = { Bindings: checkBindings, Loading: checkLoading, Format: checkFormat, Room: checkRoom };
  for (const [subject, check] of Object.entries(checks)) {
    if (status) await list.check(subject, () => check(status as ServerStatus));
  }
}

async function checkServer(list: Checklist, origin: string, settings: Settings): Promise<void> {
  await list.check("Server", () => checkHealth(origin));
  if (!list.passed.has("Server")) return;
  await checkLibrary(list, origin, settings.INGEST_TOKEN?.trim());
  await list.check("Access token", () => checkAccessToken(origin, settings.ACCESS_TOKEN?.trim()));
  await list.check("OAuth", () => checkDiscovery(origin));
  await list.check("Claude", () => checkClaudeGetsThrough(origin));
}

async function checkStore(list: Checklist, dataDir: string, settings: Settings): Promise<void> {
  if (!isStore(dataDir)) {
    await list.check("Server", () =>
      skipped(`There is no store at ${dataDir}.`, "Run `folio serve`, or give --url or --data."),
    );
    return;
  }
  await list.check("Disk", () => checkDisk(dataDir));
  try {
    const server = await borrowLocalServer({ dataDir, vars: settings });
    await checkServer(list, server.origin, settings).finally(server.release);
  } catch (error) {
    await list.check("Server", () => asFailure(error));
  }
}

/** Checks a running server or a local store, and then this computer. It prints a line for each check. */
export async function doctor(target: { origin: string } | { dataDir: string }, settings: Settings): Promise<Diagnosis> {
  const list = new Checklist();
  await list.check("Proxy", checkProxy);
  if ("origin" in target) await checkServer(list, target.origin, settings);
  else await checkStore(list, target.dataDir, settings);
  await list.check("SEC", () => checkSource("SEC", settings));
  await list.check("cninfo", () => checkSource("CNINFO", settings));
  await list.check("HKEXnews", () => checkSource("HKEXNEWS", settings));
  const { failures } = list;
  console.log(failures === 0 ? "No check failed." : `Failed checks: ${failures}. Each has its remedy under it.`);
  return { failures, isHealthy: list.passed.has("Server") };
}
