import { parseStockCode, type ReportKey } from "../../core/identifiers.ts";
import { type Fault, Refusal } from "../../core/refusal.ts";
import type { Identity } from "./identity.ts";

const FLAGS: Record<keyof ReportKey, string> = {
  market: "--market (CN-A, HK or US)",
  stockCode: "--code",
  reportType: "--report-type (such as 2024a4)",
};

/** What the user gave, with the gaps filled from the file. The market picks between an issuer's A and H codes. */
export function completeKey(identity: Identity, given: Partial<ReportKey>): Partial<ReportKey> {
  const { stockCode: code } = given;
  const listed = identity.listings.find(({ market, stockCode }) => code && parseStockCode(code, market) === stockCode);
  const market = given.market ?? listed?.market ?? identity.market;
  const printed =
    market === identity.market ? identity : identity.listings.find((listing) => listing.market === market);
  return {
    market,
    stockCode: code ? market && parseStockCode(code, market) : printed?.stockCode,
    reportType: given.reportType ?? identity.reportType,
  };
}

export const isComplete = (key: Partial<ReportKey>): key is ReportKey =>
  Boolean(key.market && key.stockCode && key.reportType);

/**
 * The key to file a report under. Throws a `Refusal` that names the flags still needed, or says how the file
 * contradicts what was given. With `force`, what was given wins.
 */
export function settleKey(identity: Identity, given: Partial<ReportKey>, force = false): ReportKey {
  const key = completeKey(identity, given);
  const faults = force ? [] : contradictions(identity, key);
  if (faults.length > 0) throw new Refusal(faults);
  if (isComplete(key)) return key;
  const parts = (["market", "stockCode", "reportType"] as const).filter(
    (part) => !key[part] && (key.market || !given[part]),
  );
  const reason = (part: keyof ReportKey): string =>
    given[part]
      ? `was given the code ${given[part]}, which is none of market ${key.market}`
      : (identity.doubts[part] ?? `prints no ${key.market} code`);
  const error = `The file ${[...new Set(parts.map(reason))].join(", and ")}.`;
  throw new Refusal([{ error, suggestion: `Say what it is with ${parts.map((part) => FLAGS[part]).join(" and ")}.` }]);
}

function contradictions(identity: Identity, { market, stockCode, reportType }: Partial<ReportKey>): Fault[] {
  const faults: Fault[] = [];
  const contradict = (says: string, given: string, flag: string): void => {
    faults.push({
      error: `The file says it is ${says}, not ${given}.`,
      suggestion: `Correct ${flag} (or the file's name or list row), or add --force to file it as given.`,
    });
  };
  const inMarket = identity.listings.filter((listing) => listing.market === market);
  if (identity.market && market !== identity.market && inMarket.length === 0) {
    contradict(`a report of market ${identity.market}`, `${market}`, "--market");
  } else if (stockCode && inMarket.length > 0 && !inMarket.some((listing) => listing.stockCode === stockCode)) {
    contradict(`a report of ${inMarket[0]?.stockCode}`, `of ${stockCode}`, "--code");
  }
  if (identity.reportType && reportType !== identity.reportType) {
    contradict(`the report for ${identity.reportType}`, `for ${reportType}`, "--report-type");
  }
  return faults;
}
