import type { Company } from "../../core/company.ts";
import { type DocumentHeader, type DocumentKind, KINDS_WITH_PERIOD } from "../../core/document.ts";
import { splitReportType } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { readIdentity } from "./identify.ts";
import type { Identified } from "./identify-document.ts";
import type { Identity } from "./identity.ts";
import { profileNames } from "./profile-names.ts";
import { Unidentified } from "./unidentified.ts";

/** What a source's listing says of a document. A source's `Filing` is one. */
export interface Listing
  extends Pick<DocumentHeader, "kind" | "edition" | "title" | "reportType" | "periodEnd" | "publishedOn"> {
  url: string;
  certainty?: "stated" | "likely" | "unsure";
}

/** The fiscal year that the source states, or else the one that the issuer gives it, if the dates allow that. */
function periodOfReport({ reportType: own }: Identity, { reportType, certainty }: Listing): string | undefined {
  if (certainty === "stated" || !reportType || (!own && certainty === "likely")) return reportType ?? own;
  if (!own)
    throw new Unidentified("Neither the source nor the document says which fiscal year it is.", "missing", [
      "reportType",
    ]);
  const [printed, expected] = [splitReportType(own), splitReportType(reportType)];
  const isSameKind = (printed.period === "a4") === (expected.period === "a4");
  if (isSameKind && Math.abs(printed.year - expected.year) <= 1) return own;
  throw new Unidentified(`The document says it is ${own}, but its dates make it ${reportType}.`, "missing", [
    "reportType",
  ]);
}

/** A summary or an earnings release: it has a period, but is not the period's full report. */
const isShortEdition = (kind?: DocumentKind): kind is DocumentKind =>
  kind !== undefined && kind !== "periodic_report" && KINDS_WITH_PERIOD.includes(kind);

function periodOf(identity: Identity, listing: Listing): string | undefined {
  if (listing.kind === "periodic_report") return periodOfReport(identity, listing);
  return isShortEdition(listing.kind) ? identity.reportType : undefined;
}

/** The header of a document that a source lists for a company. The source's word counts, and the pages fill its gaps. */
export function identifyDownload(pages: Page[], company: Company, listing: Listing): Identified {
  const { market, stockCode, issuerId } = company;
  const identity = readIdentity(pages, []);
  // A source may list a summary or a results announcement under a report's title.
  const kind = listing.kind === "periodic_report" && isShortEdition(identity.kind) ? identity.kind : listing.kind;
  const isReport = kind === "periodic_report";
  // A corrected full text calls itself amended, and was chosen in order to replace the original.
  const ownEdition = identity.edition === "amendment" ? undefined : identity.edition;
  const edition = ownEdition === "transition" ? ownEdition : (listing.edition ?? ownEdition ?? "full");
  const shortEdition = isShortEdition(kind) ? "partial" : undefined;
  const header: Identified["header"] = {
    ...{ market, stockCode, kind, sourceUrl: listing.url, publishedOn: listing.publishedOn },
    issuerId: market === "US" ? issuerId : undefined,
    reportType: periodOf(identity, listing),
    edition: isReport ? edition : shortEdition,
    title: (listing.title ?? identity.title)?.slice(0, 500).toWellFormed(),
    periodEnd: listing.periodEnd ?? (edition === "transition" ? identity.periodEnd : undefined),
  };
  return {
    header,
    companies: [{ market, stockCode, names: isReport && market === "CN-A" ? profileNames(pages) : [] }],
  };
}
