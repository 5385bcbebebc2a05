import { z } from "zod";
import { DOCUMENT_KINDS, parseDocumentName } from "../../core/document.ts";
import { MARKETS } from "../../core/identifiers.ts";
import { type Fault, quote } from "../../core/refusal.ts";

/** A code, or a name that means one loaded company. */
export const stockCode = z.string().max(200);
/** A report type, or a document's id. */
export const reportType = z.string().max(40);
export const optionalMarket = z.enum(MARKETS).optional().describe("Default: all. Example: US");

export const documentFilterParameters = {
  kinds: z.array(z.enum(DOCUMENT_KINDS)).optional().describe('Example: ["earnings_release"]'),
  publishedFrom: z.string().max(40).optional().describe("Inclusive. Example: 2025-01-01"),
  publishedTo: z.string().max(40).optional().describe("Example: 2025-03-31"),
};

export function reportTypeFaults(given: string | undefined, name = "reportType"): Fault[] {
  if (given === undefined || parseDocumentName(given)) return [];
  return [
    {
      error: `Parameter '${name}' has the unknown value ${quote(given)}.`,
      suggestion:
        "Use the fiscal year plus a4 (annual, which covers the fourth quarter), h2 (half-year), q1 or q3, or a document's id. Example: 2024a4",
    },
  ];
}

const isoDate = z.iso.date();

export function publishedFaults({
  publishedFrom,
  publishedTo,
}: {
  publishedFrom?: string;
  publishedTo?: string;
}): Fault[] {
  const faults = Object.entries({ publishedFrom, publishedTo })
    .filter(([, date]) => date !== undefined && !isoDate.safeParse(date).success)
    .map(([name, date]) => ({
      error: `Parameter '${name}' is ${quote(date)}, which is not a date.`,
      suggestion: "Write the year, month and day, or leave it out. Example: 2025-01-31",
    }));
  if (faults.length > 0 || !publishedFrom || !publishedTo || publishedFrom <= publishedTo) return faults;
  return [
    {
      error: `Parameter 'publishedFrom' (${publishedFrom}) is after 'publishedTo' (${publishedTo}).`,
      suggestion: `Swap them: publishedFrom ${publishedTo}, publishedTo ${publishedFrom}.`,
    },
  ];
}
