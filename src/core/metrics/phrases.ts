// Parts of the wordings that several lines share. Each is a regular expression over a label's letters.

/** "Net income", "Profit/(loss)", "Net (loss) earnings". */
export const PROFIT = "(?:(?:net)?(?:profits?|loss(?:es)?|income|earnings))+";
const FOR_THE_PERIOD = "(?:for the (?:financial|fiscal)?(?:year|period|quarter|half year|six months)+)";
const AFTER_TAX = "(?:after (?:income)? tax(?:ation|es)?)";
const AND_COMPREHENSIVE = "(?:(?:and|being|representing)(?:total|other)? comprehensive (?:income|loss|expenses?)+)";
/** "Consolidated net income", "Profit and total comprehensive income for the year". */
export const BOTTOM_LINE = `(?:consolidated)? ${PROFIT} ${AFTER_TAX}? ${FOR_THE_PERIOD}? ${AND_COMPREHENSIVE}? ${FOR_THE_PERIOD}?(?:before transactions with unitholders)?`;
/** "Equity holders", "the ordinary shareholders". */
export const PROFIT_OWNERS = "(?:the)?(?:ordinary|equity|common)*(?:owners|(?:share|stock|unit)? holders)";
export const SALES = "(?:(?:net)?(?:operating)?(?:revenues?|sales|turnover))";
/** What follows "Cost of": "goods sold", "products and services". */
export const SOLD =
  "(?:sales|revenues?|goods|products?|merchandise|services?|net|operating|and|sold|rendered|provided)+";
export const EXPENSES = "(?:expenses?|costs?|expenditures?)";

/** 净利润, 溢利╱（亏损）. */
export const PROFIT_ZH = "(?:[净纯]?(?:溢利|利润|盈利|亏损|损失|损益|收益)(?:净额|总额)?|纯利)+";
/** 本年度, 期内. */
export const PERIOD_ZH = "(?:本?(?:年度?|期间?)内?)";
export const AND_COMPREHENSIVE_ZH = "(?:[及和](?:其他)?(?:全面|综合)(?:收益|收入|开支|亏损)+(?:总额)?)";
/** 母公司股东, 本公司权益持有人. */
export const OWNERS_ZH =
  "(?:本公司|母公司|本行|本集团|公司|上市公司)的?(?:普通股|权益|股权|股本|股份)*(?:股东|所有者|拥有人|持有人|持有者|所有人)";
export const EXPENSES_ZH = "(?:费用|开支|成本|支出)";

export const EQUITY_OWNERS = "(?:(?:share|stock|unit)(?:holder|owner)s?|owners|members|partners)";
export const EQUITY = "(?:equity|deficit|deficiency)+";
export const EQUITY_ZH = "(?:所有者|股东)?(?:权益|亏绌|亏损|亏拙)+";
export const TOTAL_ZH = "(?:合计|总计|总额|总值)";
export const CASH_ZH = "现金[及和与](?:现金等[价值额同](?:物|项目)?|等同现金(?:项目)?)";
/** "Property, plant and equipment", "Premises and equipment", "Property, equipment and software". */
export const PROPERTY =
  "(?:(?:property|properties|plants?|premises|land|buildings|fixtures|furniture|machinery|equipment|vessels)(?:and|net|software|technology|capitalized software|leasehold improvements|improvements|mine development|mineral rights)*)+";
export const PROPERTY_ZH = "(?:(?:物业|不动产|厂房|厂场|机器|设备|器材)[及和与]?){2,}";

/** What stands between "cash" and the activity: "provided by (used in)", "inflow from". */
export const FLOW =
  "(?:provided|generated|used|utili[sz]ed|applied|absorbed|outflows?|flows?|arising|by|in|from|for|to|of|on|net|and|or)*";
/** 产生的, 所得, 耗用之 and the like, but not the cash before tax or of one kind of operation. */
export const FLOW_ZH = "[^现净前续止]{0,8}";

/** "Net cash used in investing activities", 经营活动产生的现金流量净额. */
export function netCashFlow(english: string, chinese: string): string[] {
  return [
    `(?:total|net)+ cash (?!.*(?:before|continu|other))[a-z]{0,48} ${english} activities`,
    `cash (?!flows? from ${english})${FLOW} ${english} activities(?:net)?`,
    `net ${english} cash (?:in|out)? flows?`,
    `(?:来自|源自|用于)*(?:${chinese})(?:活动|业务)${FLOW_ZH}(?:现金(?:流量|流入|流出|流)*净[额值]|净现金(?:流量|流入|流出|流)*|现金净(?:流量|流入|流出)+额?)`,
  ];
}
