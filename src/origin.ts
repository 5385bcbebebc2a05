import { quote, refuse } from "./core/refusal.ts";
import type { Env } from "./env.ts";

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** The origin that links are built on: `PUBLIC_BASE_URL`, or else the request's own. */
export function publicOrigin(request: Request, env: Env): string {
  const setting = env.PUBLIC_BASE_URL?.trim();
  if (!setting) return new URL(request.url).origin;
  const url = parseUrl(setting);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`) {
    refuse(
      `The server's PUBLIC_BASE_URL setting is ${quote(setting.replace(/\/\/.*@/, "//"))}, which is not an origin.`,
      "The operator must unset it, or give a scheme and host with no path or password. Example: https://folio.example.com",
    );
  }
  return url.origin;
}
