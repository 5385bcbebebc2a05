import { OAuthAuthorizationServer, OAuthError } from "@cloudflare/workers-oauth-provider";
import type { Env } from "../env.ts";
import { publicOrigin } from "../origin.ts";
import { readSetting } from "../settings.ts";
import { isLocal } from "./caller.ts";
import { fingerprint } from "./secrets.ts";

/** Each is an OAuth resource. A grant for the first also opens the others. */
export const MCP_PATHS = ["/mcp", "/mcp/reports", "/mcp/charts", "/mcp/research"];

/** All who know the passphrase are one user. The library starts each token that it issues with this. */
export const USER_ID = "folio-grant";

const MAX_TOKEN_LENGTH = 200;
const YEAR_SECONDS = 365 * 86_400;
/** ChatGPT registers once for a connector and never again. Unlike no expiry, this also renews earlier registrations. */
const REGISTRATION_SECONDS = 10 * YEAR_SECONDS;

/** Stored encrypted with each grant. */
export interface GrantProps {
  /** Of the `ACCESS_TOKEN` that the grant was made with, so that changing the token ends the grant. */
  fingerprint: string;
}

async function isCurrent(props: GrantProps, env: Env): Promise<boolean> {
  const secret = readSetting(env, "ACCESS_TOKEN");
  return secret !== undefined && props.fingerprint === (await fingerprint(secret));
}

/** The origin that the client sees, on whichever domain it came by. Behind a tunnel that is not the request's own. */
export function signInOrigin(request: Request, env: Env): string {
  const url = new URL(request.url);
  if (url.protocol === "https:" || isLocal(request)) return url.origin;
  return publicOrigin(request, env).replace(/^http:/, "https:");
}

export function authorizationServer(request: Request, env: Env): OAuthAuthorizationServer<Env> {
  const origin = signInOrigin(request, env);
  const isOnCloudflare = new URL(request.url).protocol === "https:";
  return new OAuthAuthorizationServer<Env>({
    issuer: origin,
    resources: MCP_PATHS.map((path) => origin + path),
    defaultResource: `${origin}/mcp`,
    authorizeEndpoint: "/oauth/authorize",
    tokenEndpoint: "/oauth/token",
    clientRegistrationEndpoint: "/oauth/register",
    // Desktop editors return to addresses such as cursor://.
    allowPrivateUseRedirectUris: true,
    // The caller names the document's address. Cloudflare reaches only public ones; a local server could reach its own network.
    clientIdMetadataDocumentEnabled: isOnCloudflare,
    // Every grant can be refreshed, but some clients do so only if this scope is offered.
    scopesSupported: ["offline_access"],
    clientRegistrationTTL: REGISTRATION_SECONDS,
    refreshTokenTTL: YEAR_SECONDS,
    refreshTokenIdleTTL: YEAR_SECONDS,
    async tokenExchangeCallback({ props, env }): Promise<void> {
      if (await isCurrent(props, env)) return;
      throw new OAuthError("invalid_grant", { description: "The passphrase has changed. Sign in again." });
    },
    // The default logs descriptions, which quote the request. Its status is in our own line.
    onError: () => {},
  });
}

export function looksLikeGrant(token: string): boolean {
  return token.startsWith(`${USER_ID}:`);
}

/** The client that an OAuth access token was issued to, if the token opens this path now. */
export async function clientOfGrant(token: string, request: Request, env: Env): Promise<string | undefined> {
  // KV throws on a key over 512 bytes, and the library makes its key from the token.
  if (token.length > MAX_TOKEN_LENGTH) return undefined;
  const origin = signInOrigin(request, env);
  const server = authorizationServer(request, env);
  for (const path of new Set([resourcePath(request), "/mcp"])) {
    const grant = await server.validateToken<GrantProps>(origin + path, token, env);
    if (grant && (await isCurrent(grant.props, env))) return grant.clientId;
  }
  return undefined;
}

export function resourcePath(request: Request): string {
  const { pathname } = new URL(request.url);
  return MCP_PATHS.includes(pathname) ? pathname : "/mcp";
}
