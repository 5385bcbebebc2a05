import { anywhere, whole } from "../text.ts";
import type { Row } from "./rows.ts";

const PROFIT = "(?:(?:net)?(?:profits?|loss(?:es)?|income|earnings))+";
const PERIOD = "(?:for the (?:financial|fiscal)?(?:year|period|quarter|half year|six months)+)";
const AFTER_TAX = "(?:after (?:income)? tax(?:ation|es)?)";
const AND_COMPREHENSIVE = "(?:(?:and|being|representing)(?:total|other)? comprehensive (?:income|loss|expenses?)+)";
const BOTTOM_LINE = `(?:consolidated)? ${PROFIT} ${AFTER_TAX}? ${PERIOD}? ${AND_COMPREHENSIVE}? ${PERIOD}?(?:before transactions with unitholders)?`;
const OWNERS = "(?:the)?(?:ordinary|equity|common)*(?:owners|(?:share|stock|unit)? holders)";
const SALES = "(?:(?:net)?(?:operating)?(?:revenues?|sales|turnover))";
const SOLD = "(?:sales|revenues?|goods|products?|merchandise|services?|net|operating|and|sold|rendered|provided)+";

const PROFIT_ZH = "(?:[净纯]?(?:溢利|利润|盈利|亏损|损失|损益|收益)(?:净额|总额)?|纯利)+";
const PERIOD_ZH = "(?:本?(?:年度?|期间?)内?)";
const AND_COMPREHENSIVE_ZH = "(?:[及和](?:其他)?(?:全面|综合)(?:收益|收入|开支|亏损)+(?:总额)?)";
const OWNERS_ZH =
  "(?:本公司|母公司|本行|本集团|公司|上市公司)的?(?:普通股|权益|股权|股本|股份)*(?:股东|所有者|拥有人|持有人|持有者|所有人)";
const MINORITY_ZH = "(?:少数股东|非控股|非控制性?)(?:股东)?(?:权益|损益|收益)?(?:持有[人者]|股东)?";

export const INCOME_VOCABULARY = {
  perShare: anywhere(
    "per (?:basic|diluted|common|ordinary|average|equivalent|class[a-c]?|and)*(?:share|unit|ads)",
    "^(?:basic|diluted)? eps",
    "每股",
  ),
  beforeTax: anywhere(
    `^(?:consolidated|total)? ${PROFIT}.*before (?!interest).*tax`,
    `^pre tax ${PROFIT}`,
    "^利润总额$",
    `税项?前.{0,8}${PROFIT_ZH}$`,
  ),
  withMinorities: whole(
    `${BOTTOM_LINE}(?:including|before|inclusive of).*(?:non controlling|minority) interests?(?:in subsidiaries)?`,
    `${PROFIT}(?:of|from) consolidated (?:operations|and affiliated companies)`,
  ),
  minority: whole(
    "(?!.*comprehensive).*(?:non controlling|minority)(?:interest|share|owner).*",
    "(?:less)?(?:dividends? on)? prefer.* of (?:consolidated)? subsidiar(?:y|ies)|subsidiary prefer.*dividends?",
    `(?:${PERIOD_ZH}?${PROFIT_ZH})?(?:归属?于?)?${MINORITY_ZH}(?:应占|的|之)*${PERIOD_ZH}?(?:应占)?(?:${PROFIT_ZH})?`,
  ),
  otherHolders: whole(
    "(?!.*comprehensive).*(?:perpetual|other equity (?:instrument)? holders|holders of .*(?:securities|instruments|bonds|notes)|preference share holders).*",
    ".*(?:永续|永久|其他权益工具).*持有[人者].{0,8}",
  ),
  partOfOperations: anywhere(
    "^(?!.*continuing (?:operations?)? and (?:a)? discontinued).*(?:continuing|discontinued)",
    "^(?!.*持续(?:经营)?(?:业务)?[及和与]已?终止).*(?:持续|终止)经营",
  ),
  owners: whole(
    `(?:${BOTTOM_LINE})?(?:attributable|applicable|available)(?:to|for)(?!.*(?:participating|preferred|comprehensive)).+`,
    `${OWNERS}(?:of the (?:parent|company|bank|group|trust)+|of [a-z]+(?:inc|ltd|limited|plc))?`,
    `(?:the)?(?:company|parent)s? ${OWNERS}`,
    `(?:${PERIOD_ZH}?${PROFIT_ZH})?(?:归属?于?)?${OWNERS_ZH}(?:应占|的|之)*${PERIOD_ZH}?(?:应占)?(?:${PROFIT_ZH})?${AND_COMPREHENSIVE_ZH}?`,
    `(?:股东|(?:权益|股权)持有人|拥有人)应占${PERIOD_ZH}?${PROFIT_ZH}`,
  ),
  net: whole(
    `(?!income$|earnings$)${BOTTOM_LINE}(?:from continuing and discontinued operations|net of tax)?`,
    `${PERIOD_ZH}(?:的|之)?${PROFIT_ZH}${AND_COMPREHENSIVE_ZH}?`,
    `(?:除?税后)${PERIOD_ZH}?${PROFIT_ZH}`,
    `(?=净|纯)${PROFIT_ZH}${AND_COMPREHENSIVE_ZH}?`,
  ),
  comprehensive: anywhere("comprehensive", "(?:全面|综合)(?:收益|收入|开支|亏损)"),
  netRevenue: whole(`(?:total)? ${SALES} net of interest expense`, "total net revenues?"),
  totalRevenue: whole(
    `(?:total|consolidated) ${SALES}(?:and (?:other)? ${SALES})?(?:net)?`,
    `${SALES} total|total ${SALES} and [a-z]+ (?:revenues?|sales)`,
    "(?:营业|经营)?收[入益](?:合计|总额|总计)|总收[入益]|总营业额",
  ),
  revenue: whole(
    `${SALES}(?:and (?:other)? ${SALES})?(?:net)?`,
    "sales to customers|net sales to customers|revenues? from (?:contracts with customers|operations)",
    "(?:营业额|收入)及其他(?:经营|营业)收入",
    "营业收入|经营收入|收入|收益|营业额|销售收入|销售额|营业收益|(?:来自)?客户合[约同]之?的?收[入益]|收入净额|净收入",
  ),
  /** Stands in only where there is nothing narrower: with other income, or a CAS group's financial arm. */
  wideRevenue: whole(
    `total ${SALES} and (?:other|non operating)(?:income)?`,
    "(?:net|total) operating income before .*(?:credit|impairment).*",
    "营业总收入",
  ),
  totalCost: whole(`total costs? of ${SOLD}`, "(?:营业|销售|收入)成本(?:合计|总额)"),
  cost: whole(
    `costs? of ${SOLD}(?:(?:excl|includ).*)?`,
    "merchandise costs(?:including.*)?|direct costs",
    "营业成本|销售成本|销货成本|收[入益]成本|服务成本|直接成本|销售[及和]服务成本|已售(?:货品|存货|商品)成本|(?:所?提供)服务之?的?成本",
  ),
  otherCost: anywhere("^costs? of", "costs? of (?:revenues?|sales)$", "^(?:benefit|medical|health care) costs$"),
  gross: whole("(?:total)? gross (?:profit|loss|margin)+", "(?:毛利润?|毛损|毛亏)+(?:亏损)?"),
  research: whole(
    "(?:total)? research (?:and)? development (?:and related|and engineering)?(?:expenses?|costs?|expenditures?)?(?:net)?",
    "(?:research and)? product development (?:expenses?|costs?)?|r and d (?:expenses?|costs?)?|engineering research and development",
    "(?:研发|研究[及与和](?:开发|发展))(?:费用|开支|成本|支出)",
  ),
  operating: whole(
    `(?:total|consolidated)? (?:loss|profit)? operating ${PROFIT}`,
    `(?:total)?(?:${PROFIT}|results?) from (?:operations?|operating activities)`,
    `(?:营业|经营|营运)(?:业务|活动)?(?:所得|产生)?[的之]?(?:溢利|利润|盈利|亏损)+`,
    "经营收益",
  ),
  expenses: whole(
    "(?:total)?(?:operating)?(?:costs and)?(?:operating)?(?:expenses|costs)",
    "(?:营业|经营)总?(?:支出|费用|开支)(?:合计|总额)?|业务及管理费用?",
  ),
};

export type IncomeRole = keyof typeof INCOME_VOCABULARY;
export type IncomeRow = Row<IncomeRole>;
