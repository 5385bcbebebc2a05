import type { Company } from "../../core/company.ts";
import type { DocumentHeader } from "../../core/document.ts";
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

/** The header of a document that a source lists for a company. The source's word counts, and the pages fill its gaps. */
export function identifyDownload(pages: Page[], company: Company, listing: Listing): Identified {
  const { market, stockCode, issuerId } = company;
  const identity = readIdentity(pages, []);
  // A source may list a summary or a results announcement under a report's title.
  const isShortEdition = identity.kind === "summary" || identity.kind === "earnings_release";
  const kind = (listing.kind === "periodic_report" && isShortEdition && identity.kind) || listing.kind;
  const isReport = kind === "periodic_report";
  const hasPeriod = kind === "summary" || kind === "earnings_release";
  // A corrected full text calls itself amended, and was chosen in order to replace the original.
  const ownEdition = identity.edition === "amendment" ? undefined : identity.edition;
  const edition = ownEdition === "transition" ? ownEdition : (listing.edition ?? ownEdition ?? "full");
  const header: Identified["header"] = {
    ...{ market, stockCode, kind, sourceUrl: listing.url, publishedOn: listing.publishedOn },
    issuerId: market === "US" ? issuerId : undefined,
    reportType:
      listing.kind === "periodic_report"
        ? periodOfReport(identity, listing)
        : hasPeriod
          ? identity.reportType
          : undefined,
    edition: isReport ? edition : hasPeriod ? "partial" : undefined,
    title: (listing.title ?? identity.title)?.slice(0, 500).toWellFormed(),
    periodEnd: listing.periodEnd ?? (edition === "transition" ? identity.periodEnd : undefined),
  };
  return {
    header,
    companies: [{ market, stockCode, names: isReport && market === "CN-A" ? profileNames(pages) : [] }],
  };
}
