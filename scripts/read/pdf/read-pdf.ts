import { LiteParse } from "@llamaindex/liteparse";
import { Refusal, refuse } from "../../../src/refusal.ts";
import type { Page } from "../../../src/reports/page.ts";
import { MOST_PAGES } from "../../../src/reports/report.ts";
import { checkPageCount } from "../limits.ts";
import { layOutPage } from "./lay-out-page.ts";

const parser = new LiteParse({
  ocrEnabled: false,
  quiet: true,
  maxPages: MOST_PAGES,
  extractLinks: false,
  imageMode: "off",
  preserveVerySmallText: true,
  outputFormat: "text",
});

export async function readPdf(path: string): Promise<Page[]> {
  const pages: Page[] = [];
  try {
    for await (const { totalPages, result } of parser.parseBatches(path, { batchSize: 100 })) {
      checkPageCount(totalPages);
      for (const page of result.pages) pages.push(layOutPage(page));
    }
  } catch (error) {
    if (error instanceof Refusal) throw error;
    refuse(`The PDF cannot be read: ${(error as Error).message}.`, "Download the report again.");
  }
  return pages;
}
