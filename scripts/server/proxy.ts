// Node's `fetch` ignores HTTPS_PROXY, which wrangler, npm and curl all follow.
import type { Fault } from "../../src/core/refusal.ts";

/** In undici's order of precedence. */
const PROXY_VARIABLES = ["https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY"];
const LOOPBACK = "localhost,127.0.0.1,[::1]";

/** The proxy that the environment names, without its password, or what is wrong with it. */
export function readProxy(): { variable: string; url: URL } | Fault | undefined {
  const variables = PROXY_VARIABLES.filter((name) => process.env[name]);
  const valueIn = (name: string): string => process.env[name] ?? "";
  const faulty = variables.find((name) => !(/^https?:\/\//i.test(valueIn(name)) && URL.canParse(valueIn(name))));
  if (faulty) {
    return {
      error: `${faulty} is not the address of an HTTP proxy, so no proxy is used.`,
      suggestion: `Write it as ${faulty}=http://127.0.0.1:7890, or unset it.`,
    };
  }
  const [variable] = variables;
  return variable ? { variable, url: new URL(new URL(valueIn(variable)).origin) } : undefined;
}

/** Sends this process's requests through the proxy, except those to this computer and to the hosts in NO_PROXY. */
export async function followProxy(): Promise<void> {
  const proxy = readProxy();
  if (!proxy) return;
  if ("error" in proxy) return console.error(`${proxy.error} ${proxy.suggestion}`);
  const exceptions = process.env.no_proxy ?? process.env.NO_PROXY ?? "";
  if (exceptions === "*") return;
  const { EnvHttpProxyAgent, setGlobalDispatcher } = await import("undici");
  setGlobalDispatcher(new EnvHttpProxyAgent({ noProxy: `${LOOPBACK},${exceptions}` }));
}
