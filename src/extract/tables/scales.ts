import { codeByScale, findCurrencies, withoutCompanyName } from "./currencies.ts";
import { headText } from "./head-text.ts";

/** What some words say of a table's unit. */
export interface StatedUnit {
  /** The power of ten of amounts of money. It is NaN for a scale that is named but not known. */
  exponent?: number;
  /** The exponent is 0 only because a currency stands alone, as "RMB" does over columns that a caption puts in thousands. */
  isCurrencyAlone?: boolean;
  shareExponent?: number;
  /** A currency's code; `$`, `¥` or `元`, which only the document can settle; or `?` for one that is not known. */
  currency?: string;
}

const MONEY = "(?:港|美|新加坡|坡|日|欧|澳门?|加|人民币)?(?:元|币|圆)|美金|令吉|林吉特|马币|泰铢|英镑|人民币";
const SIGN = "(?:[$€£¥₹]|rmb|usd|hkd|eur|chf|gbp|sek|nok|dkk|rm(?!b)|mop)";
/** "($ in M)", "(in € tsd.)". */
const SHORT_WORD_BY_SIGN = String.raw`^\((?:${SIGN} in|in ${SIGN}) (?!m[mnil]|bl?n|[bk][,)])[a-z]{1,4}\.?[,)]`;
const SCALES: [exponent: number, pattern: string][] = [
  [12, `trillions?|万亿(?:${MONEY})`],
  [9, `billions?|十亿(?:${MONEY})|${SIGN} ?(?:'|in )?(?:bn?|bln|mrd)(?![a-z])`],
  [8, `hundred millions?|100 millions?|亿(?:${MONEY})`],
  [7, `crores?|ten millions?|千万(?:${MONEY})`],
  [
    6,
    `mill?ions?|百万|${SIGN} ?'?m(?![a-z])|(?:${SIGN} ?'?|\\bin )(?:mn|mm|mil|mio|mln)s?(?![a-z])|\\bm(?:eur|usd|chf|sek|nok|dkk)\\b`,
  ],
  [5, "lakhs?|lacs"],
  [4, `万(?:${MONEY})|ten thousands?|'0,?000`],
  [
    3,
    `thousands?|[千仟](?:${MONEY})|(?:['$(]|rmb|in) ?000(?![\\d,])|^000'?s|${SIGN} ?(?:in )?k(?![a-z])|\\b[kt](?:eur|usd|chf|sek|nok|dkk)\\b`,
  ],
  // "($ in M)" means thousands to some issuers and millions to others.
  [Number.NaN, `in hundreds|milliards?|myriads?|tausend|milliers|millones|miles de|${SHORT_WORD_BY_SIGN}`],
];
const SCALE = new RegExp(SCALES.map(([, pattern]) => `(${pattern})`).join("|"));
const exponentOf = (text: string): number | undefined => {
  const found = SCALE.exec(text);
  return found ? SCALES[found.slice(1).findIndex(Boolean)]?.[0] : undefined;
};

/** "$4.2 million" and "3,000万元" are amounts in a sentence, and no unit. */
const AMOUNT_IN_PROSE =
  /(?<![\d,.'])(?!000|100 million)\d[\d,.]{0,20} ?(?:(?:[mb]|tr)illion|thousand|[百千]?[万亿]?(?:港|美)?元|[百千]?[万亿])/g;
/** "Tonnes per million dollars of revenue" and "吨/万元" are rates, and no scale. */
const DIVISOR =
  /(?:\bper |(?<=[a-z)吨克米时度升]) ?\/ ?|每)(?:[a-z$]{1,3} ?)?(?:[mb]illion|thousand|百?万|千|亿)[^,;()]*/g;
const SCALE_WORD = "(?:thousands|millions|billions)";
/** "Shares in thousands" and "units in thousands" count things, unlike "dollars and shares in thousands". */
const COUNT_SCALE = new RegExp(
  `(?<!(?<!(?:thousands|millions|billions).{0,50})(?:and|&) (?:number of )?)\\b(shares?|units|stock|options|tons|tonnes|barrels|volumes?|members|subscribers|square feet)(?: data| amounts| counts?)?,? (?:which are [a-z]* ?|are [a-z]* ?)?in (${SCALE_WORD})|(${SCALE_WORD}) of (shares|units|(?:metric )?ton|barrels|cubic|square|pounds(?! sterling)|gallons|kilo|mega|oil)`,
  "g",
);
const EXCEPTS_SHARES =
  /(?:except|excluding|other than)[^)]*?(?<!per[ -]|per common |per ordinary )\bshares?\b(?! price)/;
/** "单位：元", "（人民币元）", "in whole dollars". */
const WHOLE_UNITS =
  /单位[:为均]*(?:人民币|港|美)?[元币]|人民币元|\((?:人民币|港|美)?元\)|in (?:whole|actual) (?:u\.?s\.? )?dollars/;
/** "HK$", "RMB 人民币", "港元", "in U.S. dollars". */
const CURRENCY_ALONE =
  /in (?:u\.?s\.? )?dollars\b|(?:^| )(?:[a-z]{0,3}\$|rmb|rm|mop|hkd|usd)(?: |$|(?=[^ -~]))|(?:港|美|新加坡|坡|澳门)元$|港币$|人民币$|^元$/;
/** "(in millions of zlotys)": a currency that is named must never be taken for the usual one. */
const NAMES_CURRENCY = new RegExp(
  `${SCALE_WORD} of (?!dollars|shares|us\\b|u\\.s)[a-z]{3}|\\b(?:pesos?|kron\\w+|francs?|dinars?|dirhams?|riyals?|zlotys?|naira|forints?|korun\\w|shillings?|lira|won)\\b`,
);
/** "Jamaican dollars", "Egyptian pounds", "Pakistani rupees", "J$", "E£": another country's currency of a known name. */
const NAMESAKE =
  /\b(?!american|canadian|australian|taiwan|indian|british|than|mean|these)(?:[a-z]+(?:an|ese|i)|tobago|barbados|namibia|zimbabwe|belize|lanka) (?:dollars|pounds|rupees)|\b(?:j|tt|ec|n|b|bz|bds|rd|z|fj)\$|\b[a-z]£/;
/** Signs of currencies that are not known, or are shared by several. */
const OTHER_SIGN = /[₺₦₱₫₴₸₪฿₽]|\bzł|\bkr\b/;
const MAY_STATE_UNIT =
  /[$¥￥€£₹股元币幣圆圓万萬千仙]|000|illion|thousand|dollar|crore|lakh|lacs|\bin\b|^[A-Z]{2,3}\b|eur|chf|sek|nok|dkk|gbp|rand|RMB|HKD|USD|yuan/i;

/** Under "(Dollars and Yen in millions)" only a cell's own sign says which of the two it is in. */
function isBesideDollars(text: string): boolean {
  const [other] = findCurrencies(text);
  if (!other) return false;
  return /dollars (?:and|&) $/.test(text.slice(0, other.from)) || /^ (?:and|&) dollars/.test(text.slice(other.to));
}

function currencyOf(text: string, printed: string): string | undefined {
  if (NAMESAKE.test(text) || isBesideDollars(text)) return "?";
  const known = findCurrencies(text)[0]?.value ?? codeByScale(printed);
  if (known) return known;
  if (NAMES_CURRENCY.test(text) || OTHER_SIGN.test(text)) return "?";
  return /\$|dollar|¥|元|yuan/.exec(text)?.[0].replace("dollar", "$").replace("yuan", "元");
}

export function readStatedUnit(printed: string): StatedUnit {
  if (OTHER_SIGN.test(printed) && printed.length === 1) return { currency: "?" };
  if (!MAY_STATE_UNIT.test(printed)) return {};
  const stated: StatedUnit = {};
  const text = headText(withoutCompanyName(printed.slice(-600)))
    .replace(AMOUNT_IN_PROSE, "")
    .replace(DIVISOR, "")
    .replace(COUNT_SCALE, (_, thing = "", scale = "", scaleFirst = "", thingLast = "") => {
      if (/share|stock|option/.test(thing + thingLast)) stated.shareExponent = exponentOf(scale + scaleFirst);
      return "";
    });
  if (/单位:[万千]?股/.test(text)) return { shareExponent: /万股/.test(text) ? 4 : /千股/.test(text) ? 3 : 0 };
  stated.exponent = exponentOf(text) ?? (WHOLE_UNITS.test(text) ? 0 : undefined);
  if (stated.exponent === undefined && CURRENCY_ALONE.test(text))
    Object.assign(stated, { exponent: 0, isCurrencyAlone: true });
  const isOfMoneyOnly =
    /(?:dollars?|[$€£¥]|rmb|euros?)(?: amounts)? (?:are )?in |(?:thousands|millions|billions) of /.test(text) &&
    !/(?:and|&) (?:number of )?share(?:s| amounts| data)? in/.test(text);
  if (EXCEPTS_SHARES.test(text) && !/(?:and|&) shares? in/.test(text))
    stated.shareExponent ??= stated.exponent ? 0 : undefined;
  else if (!isOfMoneyOnly && new RegExp(SCALE_WORD).test(text)) stated.shareExponent ??= stated.exponent;
  stated.currency = currencyOf(text, printed);
  return stated;
}

/** The first that is said of each part of a unit. */
export function firstStated(units: StatedUnit[]): StatedUnit {
  let scale: StatedUnit | undefined;
  let shareExponent: number | undefined;
  let currency: string | undefined;
  for (const unit of units) {
    if (unit.exponent !== undefined && (!scale || (scale.isCurrencyAlone && !unit.isCurrencyAlone))) scale = unit;
    shareExponent ??= unit.shareExponent;
    // "$'000" in the heads is explained by "(Expressed in Hong Kong dollars)" above them.
    const isMereSign = currency === "$" || currency === "¥" || currency === "元";
    if (!currency || (isMereSign && unit.currency && unit.currency.length > 1)) currency = unit.currency;
  }
  return { exponent: scale?.exponent, isCurrencyAlone: scale?.isCurrencyAlone, shareExponent, currency };
}
