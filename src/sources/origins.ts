import { z } from "zod";
import { quote, refuse } from "../core/refusal.ts";

export const LIVE_ORIGINS = {
  SEC: "https://www.sec.gov",
  SEC_DATA: "https://data.sec.gov",
  CNINFO: "https://www.cninfo.com.cn",
  CNINFO_FILES: "https://static.cninfo.com.cn",
  SSE: "https://query.sse.com.cn",
  SZSE: "https://www.szse.cn",
  BSE: "https://www.bse.cn",
  HKEXNEWS: "https://www1.hkexnews.hk",
  HKEX: "https://www.hkex.com.hk",
};
export type Origins = typeof LIVE_ORIGINS;

/** `FOLIO_SEC_ORIGIN` and its like move one service to a mirror or a stand-in; `FOLIO_SOURCES_ORIGIN` moves all. */
export function readOrigins(env: Record<string, string | undefined>): Origins {
  const entries = Object.entries(LIVE_ORIGINS).map(([service, live]) => {
    const setting = [`FOLIO_${service}_ORIGIN`, "FOLIO_SOURCES_ORIGIN"].find((name) => env[name]);
    const origin = (setting && env[setting]) || live;
    if (!z.url({ protocol: /^https?$/ }).safeParse(origin).success) {
      refuse(`${setting} is ${quote(origin)}, which is not a web address.`, `Give an origin such as ${live}.`);
    }
    return [service, origin.replace(/\/+$/, "")];
  });
  return Object.fromEntries(entries);
}
