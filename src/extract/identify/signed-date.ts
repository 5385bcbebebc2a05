// The day on which a document was signed, which is the day it was published or a little before.
import type { Page } from "../../core/page.ts";
import { CHINESE_DATE, ENGLISH_DATE, readIsoDate } from "./dates.ts";
import { captures, flatten } from "./text.ts";

/** The first of these that a mainland document has gives its date. */
const MAINLAND_SIGNATURES = [
  `批准报送日期[:：] ?(${CHINESE_DATE})`, // 董事会批准报送日期：2025年3月17日
  `[董监] ?事 ?会 (${CHINESE_DATE})(?: [-\\d /]*)?$`, // 某某股份有限公司董事会 2025年4月28日, at the very end
  `特此公告。?[^。]{0,60}?(${CHINESE_DATE})`,
  `财务报[表告][^。]{0,40}?(${CHINESE_DATE})[^。]{0,30}?批准(?:对外)?报出`, // 本财务报表经董事会于2025年4月18日批准报出
  `审计报告签署日期 (${CHINESE_DATE})`,
].map((source) => new RegExp(source, "g"));

/** "Hong Kong, 30 June 2025", 香港，二零二五年六月三十日. A mainland issuer signs in its own city. */
const HONG_KONG_SIGNATURE = new RegExp(
  `(?:^|\\t)(?:Hong Kong|香 ?港|[A-Za-z ,]{2,30}(?:PRC|China)|中[國国].{0,8}?)[ ,，]+(${ENGLISH_DATE}|${CHINESE_DATE})(?: ?[(（].{0,12})?$`,
  "gim",
);

/** "... the registrant has duly caused this report to be signed on its behalf ..." */
const SEC_SIGNATURE = /duly (?:caused|and authorized)[^.]{0,120}?(?:signed|sign this)/i;
const SEC_SIGNATURE_CHARACTERS = 700;

const datesIn = (text: string, pattern: RegExp): string[] =>
  captures(text, pattern).flatMap((date) => readIsoDate(date) ?? []);

export function mainlandSignedOn(text: string): string | undefined {
  for (const pattern of MAINLAND_SIGNATURES) {
    const [date] = datesIn(text, pattern);
    if (date) return date;
  }
  return undefined;
}

/** A report is signed in several places, and may reprint an earlier letter, so the latest date counts. */
export function hongKongSignedOn(pages: Page[]): string | undefined {
  return pages
    .flatMap((page) => datesIn(page.text, HONG_KONG_SIGNATURE))
    .sort()
    .at(-1);
}

export function secSignedOn(pages: Page[]): string | undefined {
  const text = flatten(pages);
  const start = text.search(SEC_SIGNATURE);
  if (start < 0) return undefined;
  return datesIn(text.slice(start, start + SEC_SIGNATURE_CHARACTERS), new RegExp(`(${ENGLISH_DATE})`, "gi"))[0];
}
