import type { Env } from "./env.ts";

/** The origin that links are built on: `PUBLIC_BASE_URL`, or else the request's own. */
export function publicOrigin(request: Request, env: Env): string {
  return new URL(env.PUBLIC_BASE_URL || request.url).origin;
}
