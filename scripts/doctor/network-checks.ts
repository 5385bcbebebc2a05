// This computer's way out: its proxy, and the sources of reports.
import { once } from "node:events";
import { connect } from "node:net";
import type { Settings } from "../../src/settings.ts";
import { type Origins, readOrigins } from "../../src/sources/origins.ts";
import { USER_AGENT } from "../../src/sources/service.ts";
import { secContact } from "../ingest/sec-contact.ts";
import { readProxy } from "../server/proxy.ts";
import { ask, type Finding, failed, failedWith, ok, skipped } from "./finding.ts";

const CONNECT_TIMEOUT_MS = 5000;
/** `{"fields":...` or `[{"i":1,...`, where a block page starts with `<html>`. */
const JSON_START = /^\s*[[{]/;

/** The list that every download from a source starts with. */
export const SOURCE_LISTS = {
  SEC: "/files/company_tickers_exchange.json",
  CNINFO: "/new/data/szse_stock.json",
  HKEXNEWS: "/ncms/script/eds/activestock_sehk_e.json",
} satisfies Partial<Origins>;

export async function checkProxy(): Promise<Finding> {
  const proxy = readProxy();
  if (!proxy) return ok("HTTPS_PROXY is not set, so requests go direct.");
  if ("error" in proxy) return failedWith(proxy);
  const { variable, url } = proxy;
  const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
  const socket = connect(port, url.hostname.replace(/^\[|\]$/g, ""));
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    return ok(`Requests go through ${url.origin}, from ${variable}.`);
  } catch {
    return failed(`The proxy ${url.origin} does not answer.`, `Start it, or correct or unset ${variable}.`);
  } finally {
    socket.destroy();
  }
}

/** Asks for the list's first kilobyte, and reads no further if the source sends it all. */
export async function checkSource(source: keyof typeof SOURCE_LISTS, settings: Settings): Promise<Finding> {
  if (source === "SEC" && !settings.SEC_CONTACT?.trim()) {
    return skipped("The SEC serves only clients that name their user.", 'Set SEC_CONTACT="Your Name you@example.com".');
  }
  const origin = readOrigins(settings)[source];
  const userAgent = source === "SEC" ? await secContact(settings.SEC_CONTACT) : USER_AGENT;
  const otherWays = `set HTTPS_PROXY, or a mirror in FOLIO_${source}_ORIGIN. Files that you download yourself still load.`;
  const headers = { "user-agent": userAgent, range: "bytes=0-1023" };
  const response = await ask(origin + SOURCE_LISTS[source], { headers }, `Check the network, or ${otherWays}`);
  const reader = response.body?.getReader();
  const start = new TextDecoder().decode((await reader?.read())?.value);
  await reader?.cancel();
  if (response.ok && JSON_START.test(start)) return ok(`${origin} answers this computer.`);
  const reply = response.ok ? "a page that is not its list" : `status ${response.status}`;
  return failed(
    `${origin} answers with ${reply}.`,
    `Wait 10 minutes, since asking sooner can lengthen a block, or ${otherWays}`,
  );
}
