import { join } from "node:path";
import type { Document } from "../../../src/core/document.ts";
import type { ReportKey } from "../../../src/core/identifiers.ts";
import type { Page } from "../../../src/core/page.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { TERMS } from "../../../src/search/glossary/terms.ts";
import { readPages } from "../../ingest/readers/read-paths.ts";
import { readReportList } from "../../ingest/report-list.ts";
import { readCases, type SearchCase, searchCaseSchema } from "../shared/corpus.ts";

/** Reports to fill a library with copies of, and searches within them. */
export interface Material {
  reports: Document[];
  searches: Omit<SearchCase, "pages" | "kind">[];
}

function toReport(key: ReportKey, pages: Page[]): Document {
  const { market, stockCode, reportType } = key;
  return {
    header: { market, stockCode, reportType, kind: "periodic_report", edition: "full", sourceHash: "" },
    analysis: analyse(pages, key),
    pages,
  };
}

/** Pages of glossary wordings in a skewed mix, as prose and as table rows. */
function inventedMaterial(): Material {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  const wordings = TERMS.flatMap((entry) => entry.split(" | "));
  const material: Material = { reports: [], searches: [] };
  for (let at = 0; at < 10; at++) {
    const isChinese = at % 3 === 0;
    const common = isChinese ? ["营业收入", "净利润", "风险"] : ["revenue", "net income", "total assets", "risk"];
    const vocabulary = [...common, ...wordings.filter((wording) => /^[a-z]/i.test(wording) !== isChinese)];
    const pick = (): string => vocabulary[Math.floor(vocabulary.length ** random()) - 1] as string;
    const figure = (): string => Math.floor(random() * 1e6).toLocaleString("en-US");
    const line = (row: number): string =>
      row % 3 ? `${Array.from({ length: 5 }, pick).join(" ")}.` : `${pick()}\t${figure()}\t${figure()}`;
    const pages = Array.from({ length: 150 }, () => ({
      text: Array.from({ length: 45 }, (_, row) => line(row)).join("\n"),
      layout: [],
    }));
    const key = {
      market: isChinese ? "CN-A" : "US",
      stockCode: isChinese ? `99000${at}` : `ZZ${"ABCDEFGHIJ"[at]}`,
      reportType: "2024a4",
    } as const;
    material.reports.push(toReport(key, pages));
    for (let search = 0; search < 10; search++)
      material.searches.push({ ...key, keywords: [pick(), pick(), pick()], matchMode: "ANY" });
  }
  return material;
}

export async function readMaterial(corpus: string | undefined): Promise<Material> {
  if (!corpus) return inventedMaterial();
  const reports: Document[] = [];
  for (const { path, claim } of (await readReportList(join(corpus, "reports.csv"))).items) {
    reports.push(toReport(claim as ReportKey, await readPages(path)));
  }
  return { reports, searches: await readCases(corpus, "search.jsonl", searchCaseSchema) };
}
