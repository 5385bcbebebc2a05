import { CASH_ZH, FLOW, FLOW_ZH } from "../../../core/metrics/phrases.ts";
import { anywhere, whole } from "../../text.ts";
import { wordingOf } from "../labels.ts";
import type { Row } from "../rows.ts";

/** "Net cash used in investing activities of continuing operations". */
const ofContinuingOperations = (activity: string): string =>
  `(?:total|net)* cash ${FLOW}(?:continuing (?:operations)? ${activity} activities|${activity} activities ${FLOW} continuing operations)`;

export const CASH_FLOW_VOCABULARY = {
  operating: wordingOf("operating_cash_flow"),
  /** The total in some statements, and in others a heading or the subtotal before tax paid. */
  perhapsOperating: whole(
    `(?:total|net)* cash ${FLOW}(?:operations|operating activities)`,
    ofContinuingOperations("operating"),
    "(?:total)? operating activities",
    `(?:来自|用于)*(?:经营|营运)(?:活动|业务)?${FLOW_ZH}现金(?:流量|流入|流出)*(?:净额)?`,
  ),
  investing: wordingOf("investing_cash_flow"),
  perhapsInvesting: whole(ofContinuingOperations("investing"), "investing activities", "投资活动"),
  financing: wordingOf("financing_cash_flow"),
  perhapsFinancing: whole(ofContinuingOperations("financing"), "financing activities", "[筹融]资活动"),
  discontinued: anywhere("discontinued|终止经营"),
  /** "Net increase in cash", 现金及现金等价物净增加额. */
  change: anywhere(
    "^(?!effect|.*exchange rates? changes? (?:on|in)).*(?:increase|decrease|change)s? in (?:total)? cash|^cash.*(?:increase|decrease)",
    `^${CASH_ZH}[的之]?净?(?:增加|减少|变动)`,
  ),
  exchange: anywhere("exchange|currency|汇率"),
  closing: whole(
    "(?:total)? cash (?:and)? (?:cash)? equivalents (?:at|as at)?(?:the)? end of.*",
    "cash and cash equivalents (?:at|as at)(?:st|th)?(?:mar|jun|sep|dec).*",
    "现金[及和]现金等价物的?[期年]末余额",
    `[于在]?(?:[期年]+[末终结]|月日)[的之]?${CASH_ZH}(?:余额)?`,
  ),
  capex: wordingOf("capex"),
  shareBasedPay: wordingOf("share_based_compensation"),
  depreciation: wordingOf("depreciation_amortization"),
  repurchases: wordingOf("share_repurchases"),
  dividends: wordingOf("dividends_paid"),
};

export type CashFlowRole = keyof typeof CASH_FLOW_VOCABULARY;
export type CashFlowRow = Row<CashFlowRole>;
