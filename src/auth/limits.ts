import type { Env } from "../env.ts";
import { addressOf, isLocal } from "./caller.ts";
import { type Denial, tooMany } from "./denial.ts";
import { isSameSecret } from "./secrets.ts";

const LOCKOUT_SECONDS = 60;

export async function exceedsLimit(limiter: RateLimit, key: string): Promise<boolean> {
  return !(await limiter.limit({ key })).success;
}

/** Counts a call. A caller on this computer is not counted: nobody else shares its server. */
export async function countCall(request: Request, env: Env, caller: string): Promise<Denial | undefined> {
  return !isLocal(request) && (await exceedsLimit(env.CALL_LIMIT, caller)) ? tooMany("calls") : undefined;
}

/**
 * Checks a token or passphrase. After too many wrong ones, an address is refused for a minute even with the right one,
 * or the reply would still tell a guesser when to stop. A rate limiter cannot be read without counting a request, so
 * the lockout is recorded in KV.
 */
export async function checkGuess(
  request: Request,
  env: Env,
  { role, given, secret }: { role: "access" | "ingest"; given: string; secret: string },
): Promise<"right" | "wrong" | "locked"> {
  const key = `lockout:${role}:${addressOf(request)}`;
  if (await env.OAUTH_KV.get(key)) return "locked";
  if (await isSameSecret(given, secret)) return "right";
  if (!(await exceedsLimit(env.GUESS_LIMIT, key))) return "wrong";
  // KV takes one write to a key each second; of a burst, one is enough.
  await env.OAUTH_KV.put(key, "1", { expirationTtl: LOCKOUT_SECONDS }).catch(() => {});
  return "locked";
}
