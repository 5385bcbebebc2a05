// Which issuer a code stands for, when codes change hands and issuers change codes.
import type { Company } from "./company.ts";

type Code = Pick<Company, "stockCode" | "seenOn">;

/** A `seenOn` that loses to every other claim on a code. */
export const LONG_AGO = "1900-01-01";

export const isCik = (issuerId: string | undefined): issuerId is string => issuerId?.startsWith("cik:") ?? false;

/** `CIK34088` for `cik:34088`: the code of an issuer that has no ticker of its own. */
export const codeOfCik = (issuerId: string): string => issuerId.replace("cik:", "CIK");

const isCikCode = (stockCode: string): boolean => /^CIK\d+$/.test(stockCode);

/** 835185 or 430047. Beijing's companies moved to codes that start with 920 in 2025. */
export const isOldBeijingCode = (stockCode: string): boolean => /^(43|8[378])\d{4}$/.test(stockCode);

/** Whether the issuer may have a later code: no list gives this one, or it is of a kind that has been given up. */
export const isFormerCode = ({ stockCode, seenOn }: Code): boolean =>
  seenOn !== undefined || isCikCode(stockCode) || isOldBeijingCode(stockCode);

/**
 * An issuer's codes, the current one first: a list's, and then the one in the latest document. Of several the shortest
 * leads, because preferred shares, warrants and unlisted lines add letters to a ticker.
 */
export function currentCodeFirst<T extends Code>(codes: T[]): T[] {
  const isGivenUp = ({ stockCode }: Code): number => Number(isCikCode(stockCode) || isOldBeijingCode(stockCode));
  return codes.toSorted(
    (a, b) =>
      isGivenUp(a) - isGivenUp(b) ||
      // A code from a list has no date, and leads.
      (b.seenOn ?? "9999").localeCompare(a.seenOn ?? "9999") ||
      a.stockCode.length - b.stockCode.length ||
      a.stockCode.localeCompare(b.stockCode),
  );
}

/** Whether a record's claim on a code beats the known one: a list beats a document, and a later document an earlier. */
export function takesCode(record: Company, known: Company): boolean {
  if (!record.seenOn || !known.seenOn) return !record.seenOn;
  return `${record.seenOn} ${record.issuerId}` > `${known.seenOn} ${known.issuerId}`;
}

/** The company as it is known once its ticker belongs to another issuer. */
export function withoutTicker(company: Company): Company {
  return { ...company, stockCode: codeOfCik(company.issuerId ?? ""), seenOn: company.seenOn ?? LONG_AGO };
}
