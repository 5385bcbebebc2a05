import { anywhere, whole } from "../text.ts";
import { CASH_ZH } from "./balance-vocabulary.ts";
import { between, leadsTo, type Reading, type Row, read, withRole } from "./rows.ts";

const FLOW =
  "(?:provided|generated|used|utili[sz]ed|applied|absorbed|inflows?|outflows?|flows?|arising|by|in|from|for|to|of|on|net|and|or)*";
/** 产生的, 所得, 耗用之 and the like, but not the cash before tax or of one kind of operation. */
const FLOW_ZH = "[^现净前续止]{0,8}";
const netFlow = (english: string, chinese: string): string[] => [
  `(?:total|net)+ cash (?!.*(?:before|continu|other))[a-z]{0,48} ${english} activities`,
  `cash (?!flows? from ${english})${FLOW} ${english} activities(?:net)?`,
  `net ${english} cash (?:in|out)? flows?`,
  `(?:来自|源自|用于)*(?:${chinese})(?:活动|业务)${FLOW_ZH}(?:现金(?:流量|流入|流出|流)*净[额值]|净现金(?:流量|流入|流出|流)*|现金净(?:流量|流入|流出)+额?)`,
];

export const CASH_FLOW_VOCABULARY = {
  operating: whole(...netFlow("operating", "经营|营运|营业")),
  /** The total in some statements, and in others a heading or the subtotal before tax paid. */
  perhapsOperating: whole(
    `(?:total|net)* cash ${FLOW}(?:operations|operating activities)`,
    `(?:total|net)* cash ${FLOW}(?:continuing operating activities|operating activities ${FLOW} continuing operations)`,
    "(?:total)? operating activities",
    `(?:来自|用于)*(?:经营|营运)(?:活动|业务)?${FLOW_ZH}现金(?:流量|流入|流出)*(?:净额)?`,
  ),
  investing: whole(
    ...netFlow("investing", "投资"),
    `(?:total|net)* cash ${FLOW} investing(?:activities)?`,
    "total investing activities",
  ),
  financing: whole(
    ...netFlow("financing", "筹资|融资"),
    `(?:total|net)* cash ${FLOW} financing(?:activities)?`,
    "total financing activities",
  ),
  discontinued: anywhere("discontinued|终止经营"),
  exchange: anywhere("exchange|currency|汇率"),
  change: anywhere(
    "(?:increase|decrease|change)s? in cash|^cash.*(?:increase|decrease)",
    `^${CASH_ZH}[的之]?净?(?:增加|减少|变动)`,
  ),
  closing: whole(
    "(?:total)? cash (?:and)? (?:cash)? equivalents (?:at|as at)?(?:the)? end of.*",
    "cash and cash equivalents (?:at|as at)(?:st|th)?(?:mar|jun|sep|dec).*",
    "现金[及和]现金等价物的?[期年]末余额",
    `[于在]?(?:[期年]+[末终结]|月日)[的之]?${CASH_ZH}(?:余额)?`,
  ),
};

export type CashFlowRole = keyof typeof CASH_FLOW_VOCABULARY;
type CashFlowRow = Row<CashFlowRole>;

/** Whether the three activities add up to the change in cash, when all four are printed. */
function addsUp(rows: CashFlowRow[], operating: CashFlowRow): boolean | undefined {
  const [investing, financing] = [withRole(rows, "investing").at(-1), withRole(rows, "financing").at(-1)];
  if (!investing || !financing) return undefined;
  const last = investing.at > financing.at ? investing : financing;
  const changes = withRole(between(rows, last), "change");
  if (changes.length === 0) return undefined;
  const sum = { ...operating, value: operating.value + investing.value + financing.value };
  const aside = withRole(between(rows, operating, last), "discontinued", "exchange");
  return changes.some((change) => leadsTo(sum, [...between(rows, last, change), ...aside], change));
}

export function readOperatingCashFlow(rows: CashFlowRow[]): Reading {
  const [investing] = withRole(rows, "investing", "financing");
  const section = between(rows, undefined, investing);
  const totals = withRole(section, "operating");
  // A total carried forward to the next page is cited where it first stands.
  const certain = totals.find(({ value }) => value === totals.at(-1)?.value);
  const row = certain ?? withRole(section, "perhapsOperating").at(-1);
  if (!row)
    return {
      reason: "The cash flow statement has no line that could be recognised as net cash from operating activities.",
    };
  const verdict = addsUp(between(rows, undefined, withRole(rows, "closing").at(-1)), row);
  const next = rows.slice(row.at + 1).find(({ key, isHeading }) => key || !isHeading);
  const endsSection = next?.isHeading && /investing|financing|[投筹融]资/.test(next.key);
  const partial =
    /continuing/.test(row.key) && withRole(between(rows, row), "discontinued").some(({ value }) => value !== 0);
  if (partial)
    return {
      reason: "Operating cash flow is printed for continuing and discontinued operations apart, without a total.",
      page: row.page,
    };
  if (verdict ?? (certain || endsSection || row.key.startsWith("net"))) return read(row, "");
  return {
    reason: "The three activities do not add up to the change in cash as read, so a row may be misread.",
    page: row.page,
  };
}

export function readClosingCash(rows: CashFlowRow[]): Reading {
  // Where the balances are named by their dates, the opening one has the same words.
  const [first, second] = withRole(rows, "closing");
  return read(
    first?.key.includes("月日") && /月 ?[1一] ?日/.test(first.label) ? second : first,
    "The cash flow statement has no line for the closing balance of cash and cash equivalents.",
  );
}
