import type { Env } from "../env.ts";
import { readSetting } from "../settings.ts";
import { addressOf, isFromForeignPage, isLocal, isLoopback } from "./caller.ts";
import { type Denial, tooMany } from "./denial.ts";
import { clientOfGrant, looksLikeGrant, resourcePath, signInOrigin } from "./grants.ts";
import { checkGuess, countCall } from "./limits.ts";
import { bearerToken, isSameSecret } from "./secrets.ts";

/** Returns nothing when the request may pass. */
export type Rule = (request: Request, env: Env) => Promise<Denial | undefined>;

function forbidden(error: string, suggestion: string): Denial {
  return { status: 403, error, suggestion };
}

/** Any site that a user visits can send requests to localhost. */
export const keepOutForeignPages: Rule = async (request) =>
  isLoopback(request) && isFromForeignPage(request)
    ? forbidden("A web page from another site may not call this local server.", "Connect from an MCP client instead.")
    : undefined;

function signInChallenge(request: Request, env: Env, hadToken: boolean): Denial {
  const metadata = `${signInOrigin(request, env)}/.well-known/oauth-protected-resource${resourcePath(request)}`;
  return {
    status: 401,
    error: hadToken ? "The token is wrong, expired or revoked." : "This server needs a token.",
    suggestion: "Send the server's ACCESS_TOKEN as 'Authorization: Bearer <token>', or sign in with OAuth.",
    headers: {
      "www-authenticate": `Bearer ${hadToken ? 'error="invalid_token", ' : ""}resource_metadata="${metadata}"`,
    },
  };
}

export const admitToMcp: Rule = async (request, env) => {
  const secret = readSetting(env, "ACCESS_TOKEN");
  const caller = `access:${addressOf(request)}`;
  if (readSetting(env, "PUBLIC_ACCESS") || (!secret && isLocal(request))) return countCall(request, env, caller);
  if (!secret) {
    return forbidden(
      "This server answers only on localhost, because it has no ACCESS_TOKEN.",
      "The operator must set ACCESS_TOKEN, or PUBLIC_ACCESS=true to open it to all.",
    );
  }

  const given = bearerToken(request);
  if (!given) return signInChallenge(request, env, false);
  if (looksLikeGrant(given)) {
    // Counted by client, since all users of a hosted assistant share a few addresses.
    const client = await clientOfGrant(given, request, env);
    return client ? countCall(request, env, `client:${client}`) : signInChallenge(request, env, true);
  }
  const guess = await checkGuess(request, env, { role: "access", given, secret });
  if (guess === "locked") return tooMany("wrong tokens");
  return guess === "right" ? countCall(request, env, caller) : signInChallenge(request, env, true);
};

export const admitToApi: Rule = async (request, env) => {
  const secret = readSetting(env, "INGEST_TOKEN");
  if (!secret) {
    if (isLocal(request)) return undefined;
    return forbidden(
      "This server's library can be changed only from localhost, because it has no INGEST_TOKEN.",
      "The operator must set INGEST_TOKEN on the server.",
    );
  }
  if (await isSameSecret(readSetting(env, "ACCESS_TOKEN") ?? "", secret)) {
    return forbidden(
      "This server's INGEST_TOKEN is the same as its ACCESS_TOKEN, which would let every reader change the library.",
      "The operator must give them different values.",
    );
  }

  const given = bearerToken(request);
  const guess = given && (await checkGuess(request, env, { role: "ingest", given, secret }));
  if (guess === "right") return countCall(request, env, `ingest:${addressOf(request)}`);
  if (guess === "locked") return tooMany("wrong tokens");
  return {
    status: 401,
    error: given ? "The token is not this server's INGEST_TOKEN." : "This server needs its INGEST_TOKEN.",
    suggestion: "Set INGEST_TOKEN in the environment to the server's value. ACCESS_TOKEN does not open these routes.",
    headers: { "www-authenticate": given ? 'Bearer error="invalid_token"' : "Bearer" },
  };
};
