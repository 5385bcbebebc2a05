import { EQUITY, EQUITY_OWNERS, EQUITY_ZH, TOTAL_ZH } from "../../../core/metrics/phrases.ts";
import { anywhere, whole } from "../../text.ts";
import { wordingOf } from "../labels.ts";
import type { Row } from "../rows.ts";

export const BALANCE_VOCABULARY = {
  assets: wordingOf("total_assets"),
  /** The foot of a balance sheet that repeats total assets: "Total liabilities and equity". */
  claims: whole(
    `liabilities and (?:${EQUITY_OWNERS})? ${EQUITY}`,
    `total liabilities.*(?:${EQUITY}|capital|capitalization|investment|interests?)`,
    `total (?:${EQUITY_OWNERS})?(?:${EQUITY}|capitalization)(?!.*non current).*liabilities`,
    `总?负债(?!(?:合计|总[计额])[^及和与]).*(?:权益|亏绌)${TOTAL_ZH}?`,
    `总?${EQUITY_ZH}(?:总额)?[及和与]总?负债${TOTAL_ZH}?`,
  ),
  liabilities: wordingOf("total_liabilities"),
  assetsLessCurrent: whole("total assets less current liabilities", "(?:总资产|资产总[值额])减去?流动负债"),
  netCurrent: whole("net current (?:assets|liabilities)+", "净?流动(?:资产|负债)+净[值额]|净流动(?:资产|负债)+"),
  netAssets: whole("(?:total)? net (?:assets|liabilities)+", "(?:资产|负债)+净[值额]|净(?:资产|负债)+"),
  currentAssets: wordingOf("current_assets"),
  nonCurrentAssets: whole("(?:total)? (?:non current|long term) assets", `非流动资产${TOTAL_ZH}?`),
  currentLiabilities: wordingOf("current_liabilities"),
  nonCurrentLiabilities: whole("(?:total)? (?:non current|long term) liabilities", `非流动负债${TOTAL_ZH}?`),
  /** Neither a liability nor equity: "Redeemable noncontrolling interests". */
  mezzanine: anywhere(
    "(?<!non)redeemable|temporary equity|mezzanine|subject to (?:possible)? redemption",
    "夹层|可赎回",
  ),
  minority: whole(
    "(?:total|equity attributable to|equity of|non redeemable)*(?:non controlling|minority)(?:share holders)? interests?(?:in [a-z]+)?",
    "(?:少数股东|非控股|非控制性?)(?:股东)?权益",
  ),
  retainedEarnings: wordingOf("retained_earnings"),
  ownersEquity: wordingOf("equity_attributable"),
  equity: wordingOf("total_equity"),
  totalCash: whole("total cash and (?:cash)? equivalents"),
  cash: wordingOf("cash_and_equivalents"),
  inventory: wordingOf("inventory"),
  goodwill: wordingOf("goodwill"),
};

export type BalanceRole = keyof typeof BALANCE_VOCABULARY;
export type BalanceRow = Row<BalanceRole>;
