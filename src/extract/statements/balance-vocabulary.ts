import { anywhere, whole } from "../text.ts";

const OWNERS = "(?:(?:share|stock|unit)(?:holder|owner)s?|owners|members|partners)";
const EQUITY = "(?:equity|deficit|deficiency)+";
const EQUITY_ZH = "(?:所有者|股东)?(?:权益|亏绌|亏损|亏拙)+";
const TOTAL_ZH = "(?:合计|总计|总额|总值)";
export const CASH_ZH = "现金[及和与](?:现金等[价值额同](?:物|项目)?|等同现金(?:项目)?)";

export const BALANCE_VOCABULARY = {
  assets: whole("total assets", "assets total", `资产${TOTAL_ZH}`, "总资产"),
  /** The foot of a balance sheet that repeats total assets. */
  claims: whole(
    `liabilities and (?:${OWNERS})? ${EQUITY}`,
    `total liabilities.*(?:${EQUITY}|capital|capitalization|investment|interests?)`,
    `total (?:${OWNERS})?(?:${EQUITY}|capitalization)(?!.*non current).*liabilities`,
    `总?负债(?!(?:合计|总[计额])[^及和与]).*(?:权益|亏绌)${TOTAL_ZH}?`,
    `总?${EQUITY_ZH}(?:总额)?[及和与]总?负债${TOTAL_ZH}?`,
  ),
  liabilities: whole("total liabilities", "liabilities total", `负债${TOTAL_ZH}`, "总负债"),
  assetsLessCurrent: whole("total assets less current liabilities", "(?:总资产|资产总[值额])减去?流动负债"),
  netCurrent: whole("net current (?:assets|liabilities)+", "净?流动(?:资产|负债)+净[值额]|净流动(?:资产|负债)+"),
  netAssets: whole("(?:total)? net (?:assets|liabilities)+", "(?:资产|负债)+净[值额]|净(?:资产|负债)+"),
  longTerm: whole("(?:total)? non current liabilities", `非流动负债${TOTAL_ZH}?`),
  mezzanine: anywhere(
    "(?<!non)redeemable|temporary equity|mezzanine|subject to (?:possible)? redemption",
    "夹层|可赎回",
  ),
  minority: whole(
    "(?:total|equity attributable to|equity of|non redeemable)*(?:non controlling|minority)(?:share holders)? interests?(?:in [a-z]+)?",
    "(?:少数股东|非控股|非控制性?)(?:股东)?权益",
  ),
  ownersEquity: whole(
    `(?:total)?(?:${OWNERS})?(?:${EQUITY}|capital and reserves) attributable to .+`,
    `归属于?.{2,12}权益${TOTAL_ZH}?`,
    `.{0,10}应占.{0,4}(?:权益|储备)${TOTAL_ZH}?`,
  ),
  equity: whole(
    `total (?!.*(?:liabilit|investment|securities|other equity|accumulated))[a-z]{0,70}${EQUITY}(?:including non controlling interests?)?`,
    `(?!general|limited|.*(?:liabilit|controlling|minority|other|prefer))[a-z]{0,60}${OWNERS} (?:${EQUITY}|funds|investment|capital)`,
    `${EQUITY}(?:total)?|(?:total)? capital and reserves|(?:net)? capital deficiency`,
    `${EQUITY_ZH}${TOTAL_ZH}|总${EQUITY_ZH}|(?:所有者|股东)?权益|资本及储备|股本及储备`,
  ),
  totalCash: whole("total cash and (?:cash)? equivalents"),
  cash: whole(
    "cash(?:and (?:cash)? equivalents?|and (?:temporary cash investments|cash items))?",
    "bank balances? and cash|cash and bank (?:balances?|deposits)|cash (?:at|in) banks? and (?:cash)?(?:in|on) hand|bank and cash balances|bank deposits and cash",
    CASH_ZH,
    "现金[及和与]银行(?:结余|存款|结存)|银行(?:结余|存款|结存)[及和与](?:库存|手头)?现金|银行及现金结余|银行及手头现金",
  ),
};

export type BalanceRole = keyof typeof BALANCE_VOCABULARY;
