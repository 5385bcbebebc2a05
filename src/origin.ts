import type { Env } from "./env.ts";
import { readSetting } from "./settings.ts";

/** The origin that links are built on: `PUBLIC_BASE_URL`, or else the request's own. */
export function publicOrigin(request: Request, env: Env): string {
  return readSetting(env, "PUBLIC_BASE_URL") ?? new URL(request.url).origin;
}
