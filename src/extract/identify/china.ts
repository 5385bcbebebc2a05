import type { CompanyKey } from "../../core/identifiers.ts";
import type { Page } from "../../core/page.ts";
import { describeHongKong, hasDisclaimer } from "./hk-title.ts";
import { asCode, type Identity, onlyCode } from "./identity.ts";
import { describeMainland } from "./mainland-title.ts";
import { ownCodes } from "./own-codes.ts";
import { hongKongSignedOn, mainlandSignedOn } from "./signed-date.ts";
import { captures, commonest, flatten, frontPages } from "./text.ts";

const OPENING_PAGES = 12;
const HONG_KONG_EXCHANGE = /stock exchange of hong kong|hong kong stock exchange|香港[聯联](合交易|交)所/i;
/** Hong Kong's rules make a report speak of these, and a translated A-share report does not. */
const HONG_KONG_RULES = /model code|securities and futures ordinance|標準守則|證券及期貨條例/i;
const MAINLAND_EXCHANGE = /(上海|深圳|北京)[证證]券交易所|(shanghai|shenzhen|beijing) stock exchange/i;

/** Three characters that every report uses, and that the two scripts write differently. */
function isSimplified(opening: string): boolean {
  return opening.split(/[报务会]/).length > opening.split(/[報務會]/).length;
}

function mainlandIdentity(pages: Page[], text: string): Omit<Identity, "listings"> {
  const shortName = SHORT_NAME.exec(frontPages(pages, 1)[0]?.text ?? "")?.slice(1);
  return {
    ...describeMainland(pages),
    name: legalName(pages),
    otherNames: shortName,
    signedOn: mainlandSignedOn(text),
  };
}

/**
 * A document for the mainland or for Hong Kong. An issuer listed in both prints both codes in both its reports, and
 * the one for its A shares is the one in Simplified Chinese.
 */
export function identifyChinese(pages: Page[]): Identity | undefined {
  const text = flatten(pages);
  const opening = flatten(frontPages(pages, OPENING_PAGES));
  const simplified = isSimplified(opening);
  const codes = ownCodes(pages);
  const [hasMainlandCode, hasHongKongCode] = [codes.mainland.length > 0, codes.hongKong.length > 0];
  const isAnnouncedInHongKong = hasDisclaimer(pages);
  const namesHongKong = isAnnouncedInHongKong || HONG_KONG_EXCHANGE.test(text);
  const isListedInHongKong = namesHongKong && (isAnnouncedInHongKong || hasHongKongCode || HONG_KONG_RULES.test(text));
  const listings: CompanyKey[] = [
    ...codes.mainland.map((stockCode): CompanyKey => ({ market: "CN-A", stockCode })),
    ...(namesHongKong || hasMainlandCode ? codes.hongKong : []).map(
      (stockCode): CompanyKey => ({ market: "HK", stockCode }),
    ),
  ];
  const isForMainland = simplified
    ? hasMainlandCode || (!namesHongKong && MAINLAND_EXCHANGE.test(opening))
    : hasMainlandCode && !isListedInHongKong;
  if (isForMainland && !isAnnouncedInHongKong) {
    const identity = mainlandIdentity(pages, text);
    // A translation never stands in for the Chinese text.
    const edition = identity.edition && !simplified ? "partial" : identity.edition;
    return { ...identity, ...asCode(onlyCode(codes.mainland)), market: "CN-A", edition, listings };
  }
  if (!isListedInHongKong) return undefined;
  return {
    ...describeHongKong(pages, text),
    ...asCode(onlyCode(codes.hongKong)),
    market: "HK",
    name: legalName(pages),
    signedOn: hongKongSignedOn(pages),
    listings,
  };
}

/** A document in Simplified Chinese that prints no code and names no exchange. Its company's name may still place it. */
export function identifyUnmarkedChinese(pages: Page[]): Identity | undefined {
  if (!isSimplified(flatten(frontPages(pages, OPENING_PAGES)))) return undefined;
  const identity = mainlandIdentity(pages, flatten(pages));
  return { ...identity, ...asCode(onlyCode([])), market: "CN-A", listings: [], isTentative: true };
}

/** 证券简称：虚构港口 */
const SHORT_NAME = /(?:证券|公司|股票)简称[：: \t]+(\S+)/;
/** 虚构港口股份有限公司, alone in its cell or before the report's year. */
const CHINESE_NAME = /(?:^|\t)((?!香港[交聯联])[\p{sc=Han}A-Z（）()]{2,30}?有限公司)(?=$|\t| ?\d{4})/gmu;
/** 'Example Holdings Limited (the "Company")', 'Example Holdings Limited（「本公司」）' */
const ENGLISH_NAME =
  /((?:[A-Z\d(][\w&'.,()-]* ){1,8}(?:Limited|LIMITED|Ltd\.?|Inc\.|Corporation|plc)),? ?(?:\((?:the )?["“] ?Company|（「本公司)/g;
/** "Example Holdings Limited" on a line of its own. */
const COVER_NAME = /^(?!.*(?:Exchange|Clearing))([A-Z][\w&'.,() -]{2,70} (?:Limited|LIMITED|Ltd\.?|LTD\.?))\*?$/gm;

/** The name that the text defines as "the Company". Where that mostly wraps, its commonest form is only the end of it. */
function definedName(pages: Page[]): string | undefined {
  const names = pages.flatMap((page) => captures(page.text, ENGLISH_NAME));
  const usual = commonest(names);
  const text = pages.map((page) => page.text).join("\n");
  const wrapsInto = (name: string): boolean =>
    name.endsWith(` ${usual}`) && text.includes(`${name.slice(0, -` ${usual}`.length)}\n${usual}`);
  return names.find(wrapsInto) ?? usual;
}

function legalName(pages: Page[]): string | undefined {
  const cover = pages
    .slice(0, 2)
    .map((page) => page.text)
    .join("\n");
  return (
    captures(cover, COVER_NAME)[0] ??
    captures(cover, CHINESE_NAME).find((name) => !/[註注]冊|注册|成立/.test(name)) ??
    definedName(pages)
  );
}
