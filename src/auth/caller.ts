import { expandIPv6 } from "hono/utils/ipaddr";

/** `localhost:8787`, `127.0.0.1` or `[::1]:8787`. */
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i;
/** Headers that a proxy adds, such as `X-Forwarded-Proto`. */
const PROXY_HEADER = /^(forwarded|x-forwarded-.*|x-real-ip|via)$/;
/** `2001:0db8:0000:0001`, the network half of an IPv6 address that is written out in full. */
const IPV6_NETWORK_LENGTH = 19;
const MAX_ADDRESS_LENGTH = 45;

/** Whether the request names this computer as its host. A rebound DNS name does not. */
export function isLoopback(request: Request): boolean {
  const { host } = new URL(request.url);
  return LOOPBACK_HOST.test(host) && LOOPBACK_HOST.test(request.headers.get("host") ?? host);
}

/** Whether the request was made on this computer, and not passed on by a tunnel or proxy that runs here. */
export function isLocal(request: Request): boolean {
  return isLoopback(request) && ![...request.headers.keys()].some((name) => PROXY_HEADER.test(name));
}

/** Whether a browser sent the request for a page that this computer does not serve. */
export function isFromForeignPage(request: Request): boolean {
  const origin = request.headers.get("origin");
  if (origin === null) return request.headers.get("sec-fetch-site") === "cross-site";
  return !LOOPBACK_HOST.test(origin.replace(/^https?:\/\//, ""));
}

/** The caller's address, for rate limits. An IPv6 subscriber has a whole /64 to choose from. */
export function addressOf(request: Request): string {
  const address = request.headers.get("cf-connecting-ip")?.slice(0, MAX_ADDRESS_LENGTH) ?? "unknown";
  return address.includes(":") ? expandIPv6(address).slice(0, IPV6_NETWORK_LENGTH) : address;
}
