import { differenceInDays } from "date-fns/differenceInDays";
import type { Company, CompanyName } from "../../core/company.ts";
import { type DocumentHeader, type DocumentKind, type Edition, KINDS_WITH_PERIOD } from "../../core/document.ts";
import { type ReportKey, splitReportType } from "../../core/identifiers.ts";
import { LONG_AGO } from "../../core/issuers.ts";
import type { Page } from "../../core/page.ts";
import { keyOfFileName, type NameHints, readFileName } from "./file-name.ts";
import { readIdentity } from "./identify.ts";
import type { Identity } from "./identity.ts";
import { profileNames } from "./profile-names.ts";
import { settleCompany } from "./settle-company.ts";
import { contradicted, missing } from "./unidentified.ts";

/** What the user says that a file is. What is left out, the file must say itself. */
export interface Claim extends Partial<ReportKey> {
  /** The company's name. */
  name?: string;
  kind?: DocumentKind;
  title?: string;
  publishedOn?: string;
  sourceUrl?: string;
}

export interface DocumentToIdentify {
  pages: Page[];
  /** Without its folder. */
  fileName?: string;
  given?: Claim;
  /** The companies that the library knows, in which a name is looked up. */
  companies?: Company[];
  /** Lets what was given win where the pages contradict it. */
  force?: boolean;
}

export interface Identified {
  header: Omit<DocumentHeader, "sourceHash">;
  /** What the document adds to the company list: its company's names, and its other code if that has changed. */
  companies: Company[];
}

const MAX_TITLE_LENGTH = 200;
const MAX_NAME_LENGTH = 300;
/** A Hong Kong report is published up to this long after it was signed, and a mainland one a few days after. */
const MAX_DAYS_TO_PUBLISH = 45;

/** What was typed wins over a name such as `HK_00700_2024a4.pdf`, whose market and code go together or not at all. */
export function withFileName(given: Claim, fileName: string): Claim {
  const { reportType, ...company } = keyOfFileName(fileName);
  const isOtherCompany = given.stockCode || (given.market && given.market !== company.market);
  const typed = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  return { ...(reportType && { reportType }), ...(isOtherCompany ? {} : company), ...typed };
}

/** Only the pages or the user make a document a periodic report. To give a period is to say that it is one. */
function settleKind(identity: Identity, hints: NameHints, given: Claim): DocumentKind {
  if (given.kind) return given.kind;
  const isUnsure = !identity.kind || (identity.isTentative && !KINDS_WITH_PERIOD.includes(identity.kind));
  if (given.reportType && isUnsure) return "periodic_report";
  return identity.kind ?? hints.kind ?? "other";
}

/** Where the pages leave open which of two years they call theirs, a year in the file's name decides. */
function namedPeriod({ doubtfulTypes = [] }: Identity, hints: NameHints): string | undefined {
  return doubtfulTypes.find((reportType) => splitReportType(reportType).year === hints.year);
}

function settlePeriod(
  kind: DocumentKind,
  identity: Identity,
  hints: NameHints,
  given: Claim,
  force: boolean,
): string | undefined {
  if (given.reportType) {
    const isDenied = identity.reportType && identity.reportType !== given.reportType && !identity.isTentative;
    if (isDenied && !force)
      throw contradicted(`the report for ${identity.reportType}`, `for ${given.reportType}`, "reportType");
    return given.reportType;
  }
  if (!KINDS_WITH_PERIOD.includes(kind)) return undefined;
  const reportType = identity.reportType ?? namedPeriod(identity, hints) ?? hints.reportType;
  if (reportType || kind !== "periodic_report") return reportType;
  throw missing(identity.periodDoubt ?? "does not state the period that it covers", ["reportType"]);
}

function settleEdition(kind: DocumentKind, identity: Identity, hints: NameHints): Edition | undefined {
  if (kind !== "periodic_report") return KINDS_WITH_PERIOD.includes(kind) ? "partial" : undefined;
  const edition = identity.edition ?? "full";
  return edition === "full" && hints.isCorrected ? "corrected" : edition;
}

/**
 * The date of the signature, or else the one in the file's name. An exchange names a file by the day of publication,
 * so a name's date wins when it follows soon after the signature. The SEC's files are named by their period's end.
 */
function settleDate(
  { signedOn, periodEnd = "", market }: Identity,
  hints: NameHints,
  reportType?: string,
): string | undefined {
  const yearBefore = reportType ? String(splitReportType(reportType).year - 1) : "";
  const isPossible = (date: string | undefined): date is string =>
    Boolean(date && date > periodEnd && date > yearBefore);
  const [signed, named] = [signedOn, hints.date].map((date) => (isPossible(date) ? date : undefined));
  if (!signed || !named) return signed ?? named;
  const days = differenceInDays(named, signed);
  return market !== "US" && days >= 0 && days <= MAX_DAYS_TO_PUBLISH ? named : signed;
}

/** The names that a document gives its own company. */
function printedNames(identity: Identity, pages: Page[], market: string): CompanyName[] {
  const legal: CompanyName[] = identity.name ? [{ name: identity.name, kind: "legal" }] : [];
  const names = [...legal, ...(market === "CN-A" ? profileNames(pages) : [])];
  return names.filter(({ name }) => name.length <= MAX_NAME_LENGTH);
}

/**
 * A document's header and what it tells of its company: from the user's word, else its pages, else its file's name.
 * Throws `Unidentified` when it names no company, is a periodic report of no certain period, or contradicts the user.
 *
 * @example
 * const { header, companies } = identifyDocument({ pages, fileName: "ACME_2024Q2_EARNINGS.pdf", companies: known });
 */
export function identifyDocument(document: DocumentToIdentify): Identified {
  const { pages, fileName = "", companies = [], force = false } = document;
  const given = withFileName(document.given ?? {}, fileName);
  const identity = readIdentity(pages, companies);
  const hints = readFileName(fileName);
  const { market, stockCode, issuerId, otherCode, isOwn } = settleCompany({ identity, hints, given, companies, force });
  const kind = settleKind(identity, hints, given);
  const reportType = settlePeriod(kind, identity, hints, given, force);
  const edition = settleEdition(kind, identity, hints);
  const title = given.title ?? identity.title ?? (kind === "periodic_report" ? undefined : hints.title);
  const publishedOn = given.publishedOn ?? settleDate(identity, hints, reportType);
  const header = {
    ...{ market, stockCode, issuerId, kind, reportType, edition, publishedOn, sourceUrl: given.sourceUrl },
    title: title?.slice(0, given.title ? undefined : MAX_TITLE_LENGTH).toWellFormed() || undefined,
    // Any other period's end is read from its statements.
    periodEnd: edition === "transition" ? identity.periodEnd : undefined,
  };
  const seenOn = identity.periodEnd ?? publishedOn ?? (reportType ? `${reportType.slice(0, 4)}-01-01` : LONG_AGO);
  const issuer = issuerId ? { issuerId, seenOn } : {};
  // A release or a notice names other companies too freely to be trusted with its own.
  const areNamesReliable = !identity.isTentative && kind !== "announcement" && kind !== "other";
  const names = isOwn && areNamesReliable ? printedNames(identity, pages, market) : [];
  const other = otherCode ? [{ market, stockCode: otherCode, names, ...issuer }] : [];
  return { header, companies: [{ market, stockCode, names, ...issuer }, ...other] };
}

/** Records the pages that could not be read. A report that is mostly such pages ranks below every whole edition. */
export function withUnreadablePages(
  header: Identified["header"],
  unreadablePages: number[],
  pageCount: number,
): Identified["header"] {
  if (unreadablePages.length === 0) return header;
  const isMostlyUnreadable = 2 * unreadablePages.length > pageCount;
  const isWhole = header.edition === "full" || header.edition === "corrected";
  return { ...header, unreadablePages, edition: isMostlyUnreadable && isWhole ? "partial" : header.edition };
}
