import type { CompanyKey } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { hongKongPeriod } from "./hk-period.ts";
import { type Identity, onlyCode, toIdentity } from "./identity.ts";
import { mainlandTitle } from "./mainland-title.ts";
import { ownCodes } from "./own-codes.ts";
import { captures, commonest, flatten, frontPages } from "./text.ts";

const HONG_KONG_EXCHANGE = /stock exchange of hong kong|hong kong stock exchange|香港[聯联](合交易|交)所/i;
/** Hong Kong's rules make a report speak of these, and a translated A-share report does not. */
const HONG_KONG_RULES = /model code|securities and futures ordinance|標準守則|證券及期貨條例/i;
const MAINLAND_EXCHANGE = /(上海|深圳|北京)[证證]券交易所|(shanghai|shenzhen|beijing) stock exchange/i;

/**
 * A report for the mainland or for Hong Kong. An issuer listed in both prints both codes in both its reports, and
 * the one for its A shares is the one in Simplified Chinese.
 */
export function identifyChinese(pages: Page[]): Identity | undefined {
  const text = flatten(pages);
  const opening = flatten(frontPages(pages, 12));
  const simplified = opening.split(/[报务会]/).length > opening.split(/[報務會]/).length;
  const codes = ownCodes(pages);
  const inHongKong = HONG_KONG_EXCHANGE.test(text);
  const listings: CompanyKey[] = [
    ...codes.mainland.map((stockCode) => ({ market: "CN-A" as const, stockCode })),
    ...(inHongKong || codes.mainland.length > 0 ? codes.hongKong : []).map((stockCode) => ({
      market: "HK" as const,
      stockCode,
    })),
  ];
  const forMainland = simplified
    ? codes.mainland.length > 0 || (!inHongKong && MAINLAND_EXCHANGE.test(opening))
    : codes.mainland.length > 0 && !(inHongKong && (codes.hongKong.length > 0 || HONG_KONG_RULES.test(text)));
  const name = legalName(pages);
  if (forMainland) {
    const { reportType, partial } = mainlandTitle(pages);
    const edition = partial || !simplified ? "partial" : "full";
    return toIdentity({ market: "CN-A", name, edition, listings }, onlyCode(codes.mainland), reportType);
  }
  if (!inHongKong || (codes.hongKong.length === 0 && !HONG_KONG_RULES.test(text))) return undefined;
  const { reportType, partial } = hongKongPeriod(pages, text);
  const edition = partial ? "partial" : "full";
  return toIdentity({ market: "HK", name, edition, listings }, onlyCode(codes.hongKong), reportType);
}

const CHINESE_NAME = /(?:^|\t)((?!香港[交聯联])[\p{sc=Han}A-Z（）()]{2,30}?有限公司)(?=$|\t| ?\d{4})/gmu;
const ENGLISH_NAME =
  /((?:[A-Z\d(][\w&'.,()-]* ){1,8}(?:Limited|LIMITED|Ltd\.?|Inc\.|Corporation|plc)),? ?\((?:the )?["“] ?Company/g;
const COVER_NAME = /^(?!.*(?:Exchange|Clearing))([A-Z][\w&'.,() -]{2,70} (?:Limited|LIMITED|Ltd\.?|LTD\.?))\*?$/gm;

function legalName(pages: Page[]): string | undefined {
  const cover = pages
    .slice(0, 2)
    .map((page) => page.text)
    .join("\n");
  return (
    captures(cover, COVER_NAME)[0] ??
    captures(cover, CHINESE_NAME).find((name) => !/[註注]冊|注册|成立/.test(name)) ??
    commonest(pages.flatMap((page) => captures(page.text, ENGLISH_NAME)))
  );
}
