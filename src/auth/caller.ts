import { expandIPv6 } from "hono/utils/ipaddr";

const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;
const PROXY_HEADERS = ["forwarded", "x-forwarded-for", "x-forwarded-host"];

/** Whether the request names this computer as its host. A rebound DNS name does not. */
export function isLoopback(request: Request): boolean {
  const { host } = new URL(request.url);
  return LOOPBACK_HOST.test(host) && LOOPBACK_HOST.test(request.headers.get("host") ?? host);
}

/** Whether the request was made on this computer, and not passed on by a tunnel or proxy that runs here. */
export function isLocal(request: Request): boolean {
  return isLoopback(request) && !PROXY_HEADERS.some((name) => request.headers.has(name));
}

/** Whether a browser sent the request for a page that this computer does not serve. */
export function isFromForeignPage(request: Request): boolean {
  const origin = request.headers.get("origin");
  if (origin === null) return request.headers.get("sec-fetch-site") === "cross-site";
  return !LOOPBACK_HOST.test(origin.replace(/^https?:\/\//, ""));
}

/** The caller's address, for rate limits. An IPv6 subscriber has a whole /64 to choose from. */
export function addressOf(request: Request): string {
  const address = request.headers.get("cf-connecting-ip")?.slice(0, 45) ?? "unknown";
  return address.includes(":") ? expandIPv6(address).slice(0, 19) : address;
}
