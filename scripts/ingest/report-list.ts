import { dirname, isAbsolute, join } from "node:path";
import { possibleCompanies } from "../../src/core/identifiers.ts";
import { type Fault, refuse } from "../../src/core/refusal.ts";
import type { Claim } from "../../src/extract/identify/identify-document.ts";
import { dateReader } from "../../src/sources/lists/dates.ts";
import { type Layout, mapRows, readRows } from "../../src/sources/lists/table.ts";
import {
  COMPANY_COLUMNS,
  readCode,
  readCompanyKey,
  readKind,
  readMarket,
  readReportType,
  readSourceUrl,
} from "../../src/sources/lists/values.ts";
import { openList } from "./open-list.ts";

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
    kind: ["kind"],
    title: ["title", "标题"],
    publishedOn: ["publishedOn", "published", "publishedAt", "公告日期"],
  },
  required: ["file"],
};

/** A code that two markets can have, such as 700, waits for the file to say its market. */
function readLoneCode(code: string): Claim {
  return possibleCompanies(code).length > 1 ? { stockCode: code } : readCompanyKey(code);
}

/** Reads the cells of a list's row, or the flags that stand for them. */
export function readClaim(values: Record<string, string | undefined>, readDate = dateReader([])): Claim {
  const { code, name, reportType, sourceUrl, kind, title, publishedOn } = values;
  const market = values.market ? readMarket(values.market) : undefined;
  if (name && name.length > 300) refuse("The name is too long.", "Keep names to 300 characters.");
  if (title && title.length > 500) refuse("The title is too long.", "Keep titles to 500 characters.");
  return {
    ...(market && { market }),
    ...(code && (market ? { stockCode: readCode(code, market) } : readLoneCode(code))),
    ...(reportType && { reportType: readReportType(reportType) }),
    ...(name?.trim() && { name: name.trim() }),
    ...(sourceUrl && { sourceUrl: readSourceUrl(sourceUrl) }),
    ...(kind && { kind: readKind(kind) }),
    ...(title?.trim() && { title: title.trim() }),
    ...(publishedOn && { publishedOn: readDate(publishedOn) }),
  };
}

/** A list's reports, with paths taken from the list's folder. A bad row is a fault of its own; the others stand. */
export async function readReportList(
  path: string,
  encoding?: string,
): Promise<{ items: ListedReport[]; faults: Fault[] }> {
  const rows =
    (await readRows(await openList(path, encoding), [LAYOUT])) ??
    refuse(
      `${path} has no header of a report list.`,
      "Start it with file,market,stockCode,stockName,reportType. A list of companies goes after --companies.",
    );
  const readDate = dateReader(rows.flatMap(({ values }) => values.publishedOn ?? []));
  return mapRows(rows, ({ values }) => {
    const file = values.file?.replaceAll("\\", "/") ?? refuse("The file is missing.", "Give the report's path.");
    return [{ path: isAbsolute(file) ? file : join(dirname(path), file), claim: readClaim(values, readDate) }];
  });
}
