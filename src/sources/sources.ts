import type { Market } from "../core/identifiers.ts";
import { cninfo } from "./cninfo.ts";
import { edgar } from "./edgar.ts";
import { hkexnews } from "./hkexnews.ts";
import { readOrigins } from "./origins.ts";
import { once, type Source } from "./source.ts";

export type Settings = Record<string, string | undefined>;

/** Each market's source, made when first needed and then kept, so that its pace and its block hold for the run. */
export function openSources(
  settings: Settings,
  secContact: () => Promise<string>,
): (market: Market) => Promise<Source> {
  const sources: Record<Market, () => Promise<Source>> = {
    "CN-A": once(async () => cninfo(readOrigins(settings))),
    HK: once(async () => hkexnews(readOrigins(settings))),
    US: once(async () => edgar(readOrigins(settings), await secContact())),
  };
  return (market) => sources[market]();
}
