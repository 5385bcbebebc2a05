// Which company a document belongs to, from what the user gave, its pages, its file's name and the company lists.
import type { Company } from "../../core/company.ts";
import { type CompanyKey, type Market, parseStockCode, possibleCompanies } from "../../core/identifiers.ts";
import { isOldBeijingCode } from "../../core/issuers.ts";
import type { NameHints } from "./file-name.ts";
import type { Identity } from "./identity.ts";
import { companiesNamed } from "./known-companies.ts";
import { contradicted, missing } from "./unidentified.ts";

export interface Evidence {
  identity: Identity;
  hints: NameHints;
  given: Partial<CompanyKey> & { name?: string };
  companies: Company[];
  force?: boolean;
}

export interface SettledCompany extends CompanyKey {
  issuerId?: string;
  /** The company's other code, when it has changed its code since the document. */
  otherCode?: string;
  /** False when the user forced it under another company's code, which it must then not rename. */
  isOwn: boolean;
}

const findKnown = <T extends CompanyKey>(companies: T[], { market, stockCode }: CompanyKey): T | undefined =>
  companies.find((company) => company.stockCode === stockCode && company.market === market);

/** Whether a company list, and not just a document, says which issuer has this code. */
const isListed = (company: Company | undefined): boolean => company?.issuerId !== undefined && !company.seenOn;

const hasNewBeijingCode = ({ stockCode }: CompanyKey): boolean => stockCode.startsWith("920");

/** The one company that a name on the pages, the user's name for it, or the file's name means. */
function findByName(
  { identity, hints, given, companies }: Evidence,
  market: Market | undefined,
  accepts = (_: Company): boolean => true,
): Company | undefined {
  const names = [identity.name, ...(identity.otherNames ?? []), given.name, ...hints.names];
  return names.flatMap((name) => companiesNamed(companies, name, market)).find(accepts);
}

/** A code in the file's name. A word in capitals counts as a ticker only if a list has it and the pages name no company. */
function findByFileName({ identity, hints, companies }: Evidence, market: Market | undefined): CompanyKey | undefined {
  const { code, names } = hints;
  if (code) {
    const isSameMarket = code.market === market;
    return isSameMarket || (!market && findKnown(companies, code)) ? code : undefined;
  }
  const isAmerican = market === "US" || (!market && (identity.kind ?? hints.kind) !== undefined);
  const ticker = isAmerican && !identity.name ? names.at(-1) : undefined;
  return ticker && ticker === ticker.toUpperCase()
    ? findKnown(companies, { market: "US", stockCode: ticker })
    : undefined;
}

/** The listed company that a printed code has become: SQ is now XYZ, and Beijing's 835185 is now 920185. */
function findSuccessor(evidence: Evidence, key: CompanyKey): Company | undefined {
  const { identity, companies } = evidence;
  if (key.market === "CN-A") {
    return isOldBeijingCode(key.stockCode) ? findByName(evidence, "CN-A", hasNewBeijingCode) : undefined;
  }
  // A filing that gives its CIK needs no name to place it, and a press release may print another company's ticker.
  if (key.market !== "US" || identity.issuerId || identity.isTentative) return undefined;
  const holder = findKnown(companies, key);
  // While a list has the ticker, only the registrant's own name can show that it has passed to another issuer.
  const named = isListed(holder)
    ? companiesNamed(companies, identity.name, "US").find(isListed)
    : findByName(evidence, "US", isListed);
  return isListed(holder) && named?.issuerId === holder?.issuerId ? undefined : named;
}

/** Only a CIK tells two issuers of one code apart. In Beijing the legal name ties an old code to the new one. */
function issuerOf({ identity, companies }: Evidence, key: CompanyKey): string | undefined {
  if (key.market === "US") {
    const namesakes = companiesNamed(companies, identity.name, "US").filter(isListed);
    return identity.issuerId ?? findKnown(namesakes, key)?.issuerId;
  }
  const isBeijing = key.market === "CN-A" && (isOldBeijingCode(key.stockCode) || hasNewBeijingCode(key));
  if (!isBeijing) return undefined;
  return findKnown(companies, key)?.issuerId ?? (identity.name && `bse:${identity.name}`);
}

/** The market or the code that the user gave picks between an issuer's A and H shares. */
function marketOf({ identity, given, companies }: Evidence): Market | undefined {
  const possible = possibleCompanies(given.stockCode ?? "");
  const printed = possible.find((key) => findKnown(identity.listings, key));
  const known = possible.filter((key) => findKnown(companies, key));
  const stated = identity.isTentative && known.length === 1 ? known[0]?.market : identity.market;
  return given.market ?? printed?.market ?? stated;
}

function findCompany(evidence: Evidence): CompanyKey {
  const { identity, given } = evidence;
  const market = marketOf(evidence);
  if (given.stockCode) {
    if (!market) throw missing(identity.codeDoubt ?? "names no market", ["market"]);
    const stockCode = parseStockCode(given.stockCode, market);
    if (!stockCode)
      throw missing(`was given the code ${given.stockCode}, which is none of market ${market}`, ["stockCode"]);
    return { market, stockCode };
  }
  const printed = market === identity.market ? identity : identity.listings.find((key) => key.market === market);
  if (market && printed?.stockCode) return { market, stockCode: printed.stockCode };
  const anyMarket = identity.isTentative && !given.market;
  // A name on the pages comes before a code in the file's name, and that before a name there.
  const withoutFileName = { ...evidence, hints: { ...evidence.hints, names: [] } };
  const found =
    findByName(withoutFileName, market) ??
    findByFileName(evidence, market) ??
    findByName(evidence, market) ??
    (anyMarket ? (findByFileName(evidence, undefined) ?? findByName(evidence, undefined)) : undefined);
  if (found) return { market: found.market, stockCode: found.stockCode };
  throw missing(
    identity.codeDoubt ?? `prints no ${market} code`,
    anyMarket || !market ? ["market", "stockCode"] : ["stockCode"],
  );
}

/** How the pages deny that the document is this company's, or undefined if they do not. */
function denial({ identity, companies }: Evidence, key: CompanyKey, successor?: Company): Error | undefined {
  if (identity.isTentative) return undefined;
  const printed = identity.listings.filter(({ market }) => market === key.market);
  if (printed.length === 0) {
    const isOtherMarket = identity.market && identity.market !== key.market;
    return isOtherMarket ? contradicted(`a report of market ${identity.market}`, key.market, "market") : undefined;
  }
  const issuerId = findKnown(companies, key)?.issuerId ?? key.stockCode.replace("CIK", "cik:");
  const isOwn = (own: CompanyKey): boolean =>
    own.stockCode === key.stockCode || findKnown(companies, own)?.issuerId === issuerId;
  if (issuerId === identity.issuerId || [...printed, ...(successor ? [successor] : [])].some(isOwn)) return undefined;
  return contradicted(`a report of ${printed[0]?.stockCode}`, `of ${key.stockCode}`, "stockCode");
}

/** Throws `Unidentified` when nothing names a company, or the pages deny the one that was given. */
export function settleCompany(evidence: Evidence): SettledCompany {
  const { identity, given, force } = evidence;
  const found = findCompany(evidence);
  const printedCode = identity.listings.find(({ market }) => market === found.market)?.stockCode;
  const ownCode = printedCode ?? (identity.market === found.market ? identity.stockCode : undefined);
  const successor = ownCode ? findSuccessor(evidence, { market: found.market, stockCode: ownCode }) : undefined;
  const denied = denial(evidence, found, successor);
  if (denied && !force) throw denied;
  if (denied || (force && given.stockCode)) return { ...found, isOwn: !denied };
  // It goes under the present code, unless the user asked for the one that it prints.
  const key = successor && !given.stockCode ? { ...found, stockCode: successor.stockCode } : found;
  const oldAndNewCodes = successor || identity.issuerId ? [ownCode, successor?.stockCode] : [];
  const isSuccessorsCode = successor && oldAndNewCodes.includes(key.stockCode);
  const issuerId = (isSuccessorsCode ? successor.issuerId : undefined) ?? issuerOf(evidence, key);
  const belongsToAnotherIssuer = (stockCode: string): boolean => {
    const holder = findKnown(evidence.companies, { ...key, stockCode });
    return isListed(holder) && holder?.issuerId !== issuerId;
  };
  const otherCode =
    issuerId && oldAndNewCodes.find((code) => code && code !== key.stockCode && !belongsToAnotherIssuer(code));
  return { ...key, issuerId, otherCode, isOwn: true };
}
