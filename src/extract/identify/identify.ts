import type { Company } from "../../core/company.ts";
import type { Page } from "../../core/page.ts";
import { identifyChinese } from "./china.ts";
import type { Identity } from "./identity.ts";
import { findCover } from "./us/cover.ts";
import { identifyFiling } from "./us/filing.ts";

export type { Identity };

const COVER_PAGES = 3;
/** A printed annual report often wraps its 10-K in a letter to shareholders. */
const WRAPPER_PAGES = 40;

/**
 * What a report's XBRL tags or its own pages say it is. `companies` gives the ticker of a US filing that prints none.
 * Nothing is guessed: see `Identity`.
 */
export function identifyReport(pages: Page[], companies: Company[]): Identity {
  const cover = findCover(pages.slice(0, WRAPPER_PAGES));
  const chinese = cover && cover.index < COVER_PAGES ? undefined : identifyChinese(pages);
  if (chinese) return chinese;
  if (cover) return identifyFiling(pages, cover, companies);
  const doubt = "has no SEC cover page, and names no mainland or Hong Kong listing";
  return { edition: "full", listings: [], doubts: { market: doubt, stockCode: doubt, reportType: doubt } };
}
