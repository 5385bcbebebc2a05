import { BOTTOM_LINE, PERIOD_ZH, PROFIT, PROFIT_ZH, SALES, SOLD } from "../../../core/metrics/phrases.ts";
import { anywhere, whole } from "../../text.ts";
import { wordingOf } from "../labels.ts";
import type { Row } from "../rows.ts";

/** 少数股东损益, 非控股权益. */
const MINORITY_ZH = "(?:少数股东|非控股|非控制性?)(?:股东)?(?:权益|损益|收益)?(?:持有[人者]|股东)?";

export const INCOME_VOCABULARY = {
  perShare: anywhere(
    "per (?:basic|diluted|common|ordinary|average|equivalent|class[a-c]?|and)*(?:share|unit|ads)",
    "^(?:basic|diluted)? eps",
    "每股",
  ),
  beforeTax: wordingOf("profit_before_tax"),
  tax: wordingOf("income_tax"),
  /** "Net income including noncontrolling interests". */
  withMinorities: whole(
    `${BOTTOM_LINE}(?:including|before|inclusive of).*(?:non controlling|minority) interests?(?:in subsidiaries)?`,
    `${PROFIT}(?:of|from) consolidated (?:operations|and affiliated companies)`,
  ),
  minority: whole(
    "(?!.*comprehensive).*(?:non controlling|minority)(?:interest|share|owner).*",
    "(?:less)?(?:dividends? on)? prefer.* of (?:consolidated)? subsidiar(?:y|ies)|subsidiary prefer.*dividends?",
    `(?:${PERIOD_ZH}?${PROFIT_ZH})?(?:归属?于?)?${MINORITY_ZH}(?:应占|的|之)*${PERIOD_ZH}?(?:应占)?(?:${PROFIT_ZH})?`,
  ),
  /** "Holders of perpetual capital securities". */
  otherHolders: whole(
    "(?!.*comprehensive).*(?:perpetual|other equity (?:instrument)? holders|holders of .*(?:securities|instruments|bonds|notes)|preference share holders).*",
    ".*(?:永续|永久|其他权益工具).*持有[人者].{0,8}",
  ),
  /** Continuing or discontinued operations, but not both together. */
  partOfOperations: anywhere(
    "^(?!.*continuing (?:operations?)? and (?:a)? discontinued).*(?:continuing|discontinued)",
    "^(?!.*持续(?:经营)?(?:业务)?[及和与]已?终止).*(?:持续|终止)经营",
  ),
  owners: wordingOf("net_profit_attributable"),
  net: wordingOf("net_profit"),
  comprehensive: anywhere("comprehensive", "(?:全面|综合)(?:收益|收入|开支|亏损)"),
  netRevenue: whole(`(?:total)? ${SALES} net of interest expense`, "total net revenues?"),
  totalRevenue: whole(
    `(?:total|consolidated) ${SALES}(?:and (?:other)? ${SALES})?(?:net)?`,
    `${SALES} total|total ${SALES} and [a-z]+ (?:revenues?|sales)`,
    "(?:营业|经营)?收[入益](?:合计|总额|总计)|总收[入益]|总营业额",
  ),
  revenue: wordingOf("revenue"),
  /** Stands in only where there is nothing narrower: with other income, or a CAS group's financial arm. */
  wideRevenue: whole(
    `total ${SALES} and (?:other|non operating)(?:income)?`,
    "(?:net|total) operating income before .*(?:credit|impairment).*",
    "营业总收入",
  ),
  netInterestIncome: whole(
    "net interest (?:and dividend)? (?:income|revenue)(?:before provision.*)?",
    "利息净收入|净利息收入",
  ),
  nonInterestIncome: whole("(?:total)? non interest (?:income|revenues?)", "total other (?:operating)? income"),
  totalCost: whole(`total costs? of ${SOLD}`, "(?:营业|销售|收入)成本(?:合计|总额)"),
  cost: wordingOf("cost_of_revenue"),
  /** The cost of one kind of sale: "Wireless cost of equipment", "Medical costs". */
  otherCost: anywhere(
    "^costs? of",
    "costs? of (?:revenues?|sales|goods|products?|equipment|services?)(?:sold|revenues?|sales)?$",
    "^(?:benefit|medical|health care) costs$",
  ),
  gross: wordingOf("gross_profit"),
  research: wordingOf("rd_expense"),
  sellingAndAdmin: wordingOf("sga_expense"),
  selling: wordingOf("selling_expense"),
  admin: wordingOf("admin_expense"),
  interest: wordingOf("interest_expense"),
  operating: wordingOf("operating_profit"),
  /** The heading over the expenses, or their total. */
  expenses: whole(
    "(?:total)?(?:operating)?(?:costs and)?(?:operating)?(?:expenses|costs)",
    "(?:营业|经营)总?(?:支出|费用|开支)(?:合计|总额)?|业务及管理费用?",
  ),
};

export type IncomeRole = keyof typeof INCOME_VOCABULARY;
export type IncomeRow = Row<IncomeRole>;

const RESULTS: (IncomeRole | undefined)[] = ["gross", "operating", "beforeTax", "withMinorities", "net", "owners"];
const LOSS = /loss|亏损/;
/** The "income" of "income taxes" and "taxes on income" does not name a profit. */
const PROFIT_WORD = /profit|(?<!taxeson|taxon)income(?!tax)|earnings|溢利|利润|盈利|收益/;
/** "Loss (income)" says that a positive amount is a loss, though issuers also write it so by mistake. */
export const INVERTED = /loss(?:es)? ?\/? ?\((?:income|profit|earnings)\)/i;

/** Whether a label names a loss and nothing else. Mainland forms add "亏损以“－”号填列" to a profit's name. */
export const namesOnlyLoss = (key: string): boolean => LOSS.test(key) && !PROFIT_WORD.test(key);

/** What follows a line's name when it is the part with related parties: "Revenue - related party". */
const WITH_RELATED_PARTIES = /^(?:expenses?)?(?:from|to|with)?(?:related|affiliated?)(?:party|parties|s)?$/;

/** The part of a line that is with related parties stands under the rest of it, and is the same kind of row. */
export function joinRelatedParties(row: IncomeRow, at: number, rows: IncomeRow[]): IncomeRow {
  const above = rows[at - 1];
  if (row.role || row.isHeading || !above?.role || above.isHeading) return row;
  const isPart = row.key.startsWith(above.key) && WITH_RELATED_PARTIES.test(row.key.slice(above.key.length));
  return isPart ? { ...row, role: above.role } : row;
}

/** Some issuers print "Net loss" without brackets. Such a row gets its sign, and one whose sign is in doubt loses its role. */
export function signLoss(row: IncomeRow): IncomeRow {
  if (row.isHeading || !RESULTS.includes(row.role)) return row;
  if (INVERTED.test(row.label)) return { ...row, role: undefined };
  const isUnsigned = row.value > 0 && !row.isEverNegative && namesOnlyLoss(row.key) && !/号填列/.test(row.label);
  return isUnsigned ? { ...row, value: -row.value } : row;
}
