// Meets the server as an assistant would. Nothing here registers a client or writes anything.
import { refuse } from "../../src/core/refusal.ts";
import { refusalOf } from "../library/api-client.ts";
import { ask, type Finding, failed, ok, skipped } from "./finding.ts";

/** Claude signs in under one name and calls tools under this one, which Cloudflare lists among AI bots. */
const CLAUDE_USER_AGENT = "Claude-User";
/** The address in `Bearer resource_metadata="https://..."`. */
const RESOURCE_METADATA = /resource_metadata="([^"]+)"/;

export const bearer = (token?: string): Record<string, string> => (token ? { authorization: `Bearer ${token}` } : {});

function ping(origin: string, headers: Record<string, string> = {}): Promise<Response> {
  return ask(`${origin}/mcp`, {
    method: "POST",
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
  });
}

export async function checkAccessToken(origin: string, token?: string): Promise<Finding> {
  const anonymous = await ping(origin);
  if (anonymous.ok) return ok("/mcp is open to this computer with no token.");
  if (anonymous.status !== 401) throw await refusalOf(anonymous);
  if (!token) return skipped("/mcp asks for a token, and none was given.", "Set ACCESS_TOKEN in the environment.");
  const response = await ping(origin, bearer(token));
  if (response.ok) return ok("ACCESS_TOKEN opens /mcp, which is closed without it.");
  if (response.status !== 401) throw await refusalOf(response);
  return failed(
    "This ACCESS_TOKEN is not the server's.",
    "Set it to the server's value, or make a new one with `folio deploy --generate ACCESS_TOKEN`.",
  );
}

async function readMetadata(url: string): Promise<Record<string, unknown>> {
  const response = await ask(url, {});
  const metadata = response.ok && (await response.json().catch(() => undefined));
  if (metadata) return metadata as Record<string, unknown>;
  return refuse(
    `${url} gives no metadata (status ${response.status}).`,
    "Let /.well-known/* and /oauth/* through any firewall rule, login or proxy in front of the server.",
  );
}

/** Follows the 401 of /mcp to the resource's metadata, and from there to the authorization server's. */
export async function checkDiscovery(origin: string): Promise<Finding> {
  const challenge = await ping(origin);
  if (challenge.status !== 401) return skipped("The server asks for no sign-in.");
  const url = RESOURCE_METADATA.exec(challenge.headers.get("www-authenticate") ?? "")?.[1];
  if (!url) {
    return failed(
      "The 401 from /mcp names no sign-in.",
      "Have what stands before the server pass WWW-Authenticate on.",
    );
  }
  const misdirected = (address: unknown): Finding =>
    failed(`Sign-in leads to ${address}, and not to ${origin}.`, `Set the server's PUBLIC_BASE_URL to ${origin}.`);
  if (!url.startsWith(`${origin}/`)) return misdirected(url);
  const { resource } = await readMetadata(url);
  if (resource !== `${origin}/mcp`) return misdirected(resource);
  const { issuer, authorization_endpoint } = await readMetadata(`${origin}/.well-known/oauth-authorization-server`);
  return issuer === origin ? ok(`Discovery leads to ${authorization_endpoint}.`) : misdirected(issuer);
}

/** A block happens before the Worker, so it shows without a token: the two names get different answers. */
export async function checkClaudeGetsThrough(origin: string): Promise<Finding> {
  const usual = await ping(origin);
  const claude = await ping(origin, { "user-agent": CLAUDE_USER_AGENT });
  if (claude.ok || claude.status === 401) return ok(`A request as ${CLAUDE_USER_AGENT} reaches the server.`);
  if (claude.status === usual.status) return skipped(`/mcp answers every caller with status ${usual.status}.`);
  return failed(
    `A request as ${CLAUDE_USER_AGENT} gets status ${claude.status}, so Claude will sign in and then fail to connect.`,
    `In the domain's Cloudflare dashboard, turn off "Block AI bots", and allow ${CLAUDE_USER_AGENT} in AI Crawl Control.`,
  );
}
