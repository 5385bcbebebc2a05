import type { Company } from "../../core/company.ts";
import type { Page } from "../../core/page.ts";
import { identifyChinese, identifyUnmarkedChinese } from "./china.ts";
import type { Identity } from "./identity.ts";
import { findCover } from "./us/cover.ts";
import { identifyFiling } from "./us/filing.ts";
import { identifyRelease } from "./us/release.ts";

const COVER_PAGES = 3;
/** A printed annual report often wraps its 10-K in a letter to shareholders. */
const WRAPPER_PAGES = 40;

/** What a document's XBRL tags or its own pages say it is. `companies` gives the ticker of a filing that prints none. */
export function readIdentity(pages: Page[], companies: Company[]): Identity {
  const cover = findCover(pages.slice(0, WRAPPER_PAGES));
  const chinese = cover && cover.index < COVER_PAGES ? undefined : identifyChinese(pages);
  if (chinese) return chinese;
  if (cover) return identifyFiling(pages, cover, companies);
  return identifyUnmarkedChinese(pages) ?? identifyRelease(pages);
}
