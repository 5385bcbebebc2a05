import { dirname, isAbsolute, join } from "node:path";
import { possibleCompanies, type ReportKey } from "../../src/core/identifiers.ts";
import { type Fault, refuse } from "../../src/core/refusal.ts";
import { type Layout, mapRows, readRows } from "../../src/sources/lists/table.ts";
import {
  COMPANY_COLUMNS,
  readCode,
  readCompanyKey,
  readMarket,
  readReportType,
  readSourceUrl,
} from "../../src/sources/lists/values.ts";
import { openList } from "./open-list.ts";

/** What the user says that a file is. What is left out, the file must say itself. */
export interface Claim extends Partial<ReportKey> {
  name?: string;
  sourceUrl?: string;
}

export interface ListedReport {
  path: string;
  claim: Claim;
}

const LAYOUT: Layout = {
  columns: {
    file: ["file", "path", "fileName", "filePath", "文件"],
    ...COMPANY_COLUMNS,
    reportType: ["reportType", "报告类型"],
    sourceUrl: ["sourceUrl", "url", "link"],
  },
  required: ["file"],
};

/** A code that two markets can have, such as 700, waits for the file to say its market. */
function readLoneCode(code: string): Claim {
  return possibleCompanies(code).length > 1 ? { stockCode: code } : readCompanyKey(code);
}

/** Reads the cells of a list's row, or the flags that stand for them. */
export function readClaim(values: Record<string, string | undefined>): Claim {
  const { code, name, reportType, sourceUrl } = values;
  const market = values.market ? readMarket(values.market) : undefined;
  if (name && name.length > 300) refuse("The name is too long.", "Keep names to 300 characters.");
  return {
    ...(market && { market }),
    ...(code && (market ? { stockCode: readCode(code, market) } : readLoneCode(code))),
    ...(reportType && { reportType: readReportType(reportType) }),
    ...(name?.trim() && { name: name.trim() }),
    ...(sourceUrl && { sourceUrl: readSourceUrl(sourceUrl) }),
  };
}

/** A list's reports, with paths taken from the list's folder. A bad row is a fault of its own; the others stand. */
export async function readReportList(path: string): Promise<{ items: ListedReport[]; faults: Fault[] }> {
  const rows =
    (await readRows(await openList(path), [LAYOUT])) ??
    refuse(
      `${path} has no header of a report list.`,
      "Start it with file,market,stockCode,stockName,reportType. A list of companies goes after --companies.",
    );
  return mapRows(rows, ({ values }) => {
    const file = values.file?.replaceAll("\\", "/") ?? refuse("The file is missing.", "Give the report's path.");
    return [{ path: isAbsolute(file) ? file : join(dirname(path), file), claim: readClaim(values) }];
  });
}
