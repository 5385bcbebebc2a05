import { type Finder, finder, headText } from "./head-text.ts";

const CURRENCIES: Record<string, string> = {
  CNY: "rmb|renminbi|cny|人民币",
  HKD: "hk(?: ?[$¢]|d|(?= ?\\(?[\\d.]*\\)? ?cent))|hong kong (?:dollar|cent)|港[元币仙]",
  USD: "u\\.? ?s\\.?(?: ?[$¢]|d| dollar|(?= ?\\(?[\\d.]*\\)? ?cent))|united states (?:dollar|cent)|美[元金仙分]",
  SGD: "sg?\\$|sgd|singapore (?:dollar|cent)|新加坡[元分仙]|坡元|新元",
  MYR: "rm(?![a-z])|myr|ringgit|令吉|林吉特|马币",
  MOP: "mop|pataca|澳门[元币]",
  CAD: "(?:c|ca|cdn|can)\\$|cad(?![a-z])|canadian dollar|加拿大元|加元",
  AUD: "au?\\$|aud(?![a-z])|australian dollar|澳元",
  TWD: "nt\\$|twd|new taiwan dollar|新台币",
  BRL: "r\\$|brl|reais",
  MXN: "mxn|mexican peso",
  EUR: "€|eur(?:os?)?(?![a-z])|欧元",
  GBP: "£|gbp|pounds sterling|英镑",
  JPY: "jpy|yen(?![a-z])|日[元圆]",
  KRW: "₩|krw|(?:korean|of) won|韩[元圆]",
  INR: "₹|inr|rs\\.|rupees",
  CHF: "chf|swiss franc",
  DKK: "dkk|danish kroner",
  SEK: "sek(?![a-z])|swedish kron",
  NOK: "nok(?![a-z])|norwegian kron",
  NZD: "nz\\$|nzd|new zealand dollar",
  ILS: "nis(?![a-z])|shekel",
  ZAR: "zar(?![a-z])|rands?(?![a-z])",
  TRY: "turkish lira",
  RUB: "ro?ubles",
  KZT: "kzt|tenge",
  IDR: "idr(?![a-z])|rupiah|印尼盾",
  PHP: "php|philippine peso",
  VND: "vnd|vietnam(?:ese)? dong",
  ARS: "argentine(?:an)? peso",
  CLP: "(?:th|m)?ch\\$|chilean peso",
  COP: "colombian peso",
  PEN: "soles",
  THB: "thb|baht|泰铢",
};
const CODES = Object.keys(CURRENCIES);
const NOT_INSIDE_A_WORD = "(?:(?<![a-z])|(?![a-z]))";
const CURRENCY = new RegExp(`${NOT_INSIDE_A_WORD}(?:(${Object.values(CURRENCIES).join(")|(")}))`);

export const findCurrencies: Finder<string> = finder(CURRENCY, (match) => CODES[match.slice(1).findIndex(Boolean)]);

export const currencyIn = (text: string): string | undefined => findCurrencies(headText(text))[0]?.value;

const ISO_CODES = new Set(Intl.supportedValuesOf("currency"));
/** "PLN in thousands", "AED'000", "CZK m", "millions of HUF", "TEUR". Capitals tell a code from a word. */
const CODE_BY_SCALE =
  /\b([A-Za-z]{3}) ?['’‘]000|\b([A-Z]{3})(?=,? (?:in )?(?:thousand|[mb]illion)| ?(?:mn?|bn|k)\b)|(?:thousands|illions) of ([A-Z]{3})\b|\b[kTM](EUR|USD|CHF|SEK|NOK|DKK)\b/;

/** Any currency's code, where it stands beside a scale. */
export function codeByScale(printed: string): string | undefined {
  const code = CODE_BY_SCALE.exec(printed)?.slice(1).find(Boolean)?.toUpperCase();
  return code && code !== "ALL" && ISO_CODES.has(code) ? code : undefined;
}

const COMPANY_NAME =
  /[^\t()]{0,80}\b(?:limited|ltd|inc|corp|corporation|plc|holdings|subsidiaries)\b|\p{Script=Han}{2,30}公司/giu;

/** There are listed companies with "Million" or 新元 in their names. */
export const withoutCompanyName = (text: string): string =>
  /limited|ltd|\binc\b|corp|plc|holdings|subsidiaries|公司/i.test(text) ? text.replace(COMPANY_NAME, "") : text;
