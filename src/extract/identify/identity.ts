import type { DocumentKind, Edition } from "../../core/document.ts";
import type { CompanyKey, ReportKey } from "../../core/identifiers.ts";

/** What kind of document the pages are. Whatever they do not make certain is left out. */
export interface Description {
  kind?: DocumentKind;
  edition?: Edition;
  title?: string;
  reportType?: string;
  /** Why a periodic report has no `reportType`, worded to follow "the file". */
  periodDoubt?: string;
  /** The report types between which that doubt lies. */
  doubtfulTypes?: string[];
  periodEnd?: string;
  /** The date under its signature, or in a press release's dateline. */
  signedOn?: string;
}

/** What a document's own pages say it is. */
export interface Identity extends Description, Partial<Pick<ReportKey, "market" | "stockCode">> {
  /** Why there is no `stockCode`, worded to follow "the file". */
  codeDoubt?: string;
  /** The company's legal name as printed. */
  name?: string;
  /** Other ways in which it names its company, such as the short name. They serve only to find it in the lists. */
  otherNames?: string[];
  /** `cik:320193`, from the filing's own tags. */
  issuerId?: string;
  /** Every code that is certainly the issuer's: its A and H shares, its share classes. Empty if it prints none. */
  listings: CompanyKey[];
  /** Set when the pages bear no market's marks, so that they are no ground for contradicting the user. */
  isTentative?: boolean;
}

/** An answer, or the reason for having none, worded to follow "the file". */
export type Finding =
  { value: string; doubt?: undefined; between?: undefined } | { value?: undefined; doubt: string; between?: string[] };

export const asPeriod = ({ value, doubt, between }: Finding): Description => ({
  reportType: value,
  periodDoubt: doubt,
  doubtfulTypes: between,
});

export const asCode = ({ value, doubt }: Finding): Pick<Identity, "stockCode" | "codeDoubt"> => ({
  stockCode: value,
  codeDoubt: doubt,
});

export function onlyCode(codes: string[]): Finding {
  const [value, ...others] = new Set(codes);
  if (!value) return { doubt: "prints no stock code as its own" };
  return others.length > 0 ? { doubt: `prints several stock codes (${[value, ...others].join(", ")})` } : { value };
}
