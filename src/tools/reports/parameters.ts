import { z } from "zod";
import { MARKETS, parseReportType } from "../../core/identifiers.ts";
import { type Fault, quote } from "../../core/refusal.ts";

export const stockCode = z.string().max(40);
export const reportType = z.string().max(40);
export const optionalMarket = z.enum(MARKETS).optional().describe("Default: all. Example: US");

export function reportTypeFaults(given: string | undefined): Fault[] {
  if (given === undefined || parseReportType(given)) return [];
  return [
    {
      error: `Parameter 'reportType' has the unknown value ${quote(given)}.`,
      suggestion:
        "Use the fiscal year plus a4 (annual, which covers the fourth quarter), h2 (half-year), q1 or q3. Example: 2024a4",
    },
  ];
}
