import type { Edition } from "../../core/document.ts";
import type { CompanyKey, ReportKey } from "../../core/identifiers.ts";

/** What a file says it is. A part of the key that is not certain is left out, and `doubts` says why. */
export interface Identity extends Partial<ReportKey> {
  /** The company's legal name as printed. */
  name?: string;
  edition: Edition;
  /** Every code that is certainly the issuer's: its A and H shares, its share classes. Empty if it prints none. */
  listings: CompanyKey[];
  doubts: Partial<Record<keyof ReportKey, string>>;
}

/** An answer, or the reason for having none, worded to follow "the file". */
export type Finding<Value = string> = { value: Value; doubt?: undefined } | { value?: undefined; doubt: string };

export function toIdentity(
  known: Omit<Identity, "stockCode" | "reportType" | "doubts">,
  stockCode: Finding,
  reportType: Finding,
): Identity {
  return {
    ...known,
    stockCode: stockCode.value,
    reportType: reportType.value,
    doubts: {
      ...(stockCode.doubt && { stockCode: stockCode.doubt }),
      ...(reportType.doubt && { reportType: reportType.doubt }),
    },
  };
}

export function onlyCode(codes: string[]): Finding {
  const [value, ...others] = new Set(codes);
  if (!value) return { doubt: "prints no stock code as its own" };
  return others.length > 0 ? { doubt: `prints several stock codes (${[value, ...others].join(", ")})` } : { value };
}
