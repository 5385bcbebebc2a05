import pThrottle from "p-throttle";
import type { Market } from "../core/identifiers.ts";
import { cninfo } from "./cninfo.ts";
import { edgar } from "./edgar.ts";
import { hkexnews } from "./hkexnews.ts";
import { readOrigins } from "./origins.ts";
import type { FetchLimits } from "./service.ts";
import { once, type Source } from "./source.ts";

export type Settings = Record<string, string | undefined>;

export interface SourceOptions extends FetchLimits {
  /** Read for the `FOLIO_*_ORIGIN` settings. */
  settings: Settings;
  /** The user's name and e-mail address. Called only when the SEC is first needed. */
  secContact(): Promise<string>;
}

/** Keeps each service's pace within one process. Callers that run side by side must share a pace-keeper of their own. */
export function paceInMemory(): FetchLimits["takeTurn"] {
  const throttles = new Map<string, () => Promise<void>>();
  return (service, pause) => {
    const throttle = throttles.get(service) ?? pThrottle({ limit: 1, interval: pause, strict: true })(async () => {});
    throttles.set(service, throttle);
    return throttle();
  };
}

/** Each market's source, made when first needed and then kept, so that its lists and any block hold for the run. */
export function openSources({ settings, secContact, ...limits }: SourceOptions): (market: Market) => Promise<Source> {
  const sources: Record<Market, () => Promise<Source>> = {
    "CN-A": once(async () => cninfo(readOrigins(settings), limits)),
    HK: once(async () => hkexnews(readOrigins(settings), limits)),
    US: once(async () => edgar(readOrigins(settings), limits, await secContact())),
  };
  return (market) => sources[market]();
}
