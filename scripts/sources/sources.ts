import type { Market } from "../../src/reports/identifiers.ts";
import { cninfo } from "./cninfo.ts";
import { edgar } from "./edgar.ts";
import { hkexnews } from "./hkexnews.ts";
import { readOrigins } from "./origins.ts";
import { secContact } from "./sec-contact.ts";
import { once, type Source } from "./source.ts";

export type Settings = Record<string, string | undefined>;

/** Each market's source, made when first needed and then kept, so that its pace and its block hold for the run. */
export function openSources(settings: Settings): (market: Market) => Promise<Source> {
  const sources: Record<Market, () => Promise<Source>> = {
    "CN-A": once(async () => cninfo(readOrigins(settings))),
    HK: once(async () => hkexnews(readOrigins(settings))),
    US: once(async () => edgar(readOrigins(settings), await secContact(settings.SEC_CONTACT))),
  };
  return (market) => sources[market]();
}
