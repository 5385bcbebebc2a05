/** Reads units: a currency, a scale, percent or a word. A text that is none of these is only a name. */

export interface Unit {
  /** As it is shown: "USD million", "亿元", "%". */
  text: string;
  /** An ISO code where the text makes it certain, and otherwise the sign or word itself. */
  currency?: string;
  /** What one of it stands for: 1e6 for "USD million". */
  scale: number;
  /** What is counted or divided by, if anything: "tonnes", "/share". */
  word: string;
}

const CURRENCY_NAMES: [code: string, names: string][] = [
  ["USD", "US ?\\$|U\\.?S\\.? dollars?|usd|美元"],
  ["HKD", "HK ?\\$|Hong Kong dollars?|hkd|港[元币幣]"],
  ["CNY", "RMB|rmb|cny|[Yy]uan|人民[币幣]"],
  ["EUR", "€|[Ee]uros?|[欧歐]元"],
  ["GBP", "£|英[镑鎊]"],
  ["JPY", "[Yy]en|日[元圆圓]"],
];
/** "$", "NT$", "¥" and "元" each stand for several currencies. */
const SHARED_CURRENCY_SIGNS = "[A-Z]{0,2}\\$|[Dd]ollars?|[¥₹₩元]";
const CURRENCY = new RegExp(
  `(?<![A-Za-z])(?:${[...CURRENCY_NAMES.map(([, names]) => names), ...Intl.supportedValuesOf("currency"), SHARED_CURRENCY_SIGNS].join("|")})`,
  "g",
);

/** Longer words come first, so that 百万 is not read as 万. A lone letter is a scale only beside a currency: "$m". */
const SCALES: [size: number, word: RegExp, letter?: RegExp][] = [
  [1e12, /\btrillions?\b|\btn\b|[万萬][亿億]/i, /\bt\b/i],
  [1e11, /千[亿億]/],
  [1e10, /百[亿億]/],
  [1e9, /\bbillions?\b|\bbl?n\b|十[亿億]/i, /\bb\b/i],
  [1e8, /[亿億]/],
  [1e7, /\bcrores?\b|千[万萬]/i],
  [1e6, /\bmillions?\b|\bml?n\b|\bmio\b|百[万萬]/i, /\bmm?\b/i],
  [1e5, /\blakhs?\b|十[万萬]/i],
  [1e4, /[万萬]/],
  [1e3, /\bthousands?\b|['’]?\b000s?\b|千(?![克米瓦])/i, /\bk\b/i],
];
/** The capitals of "Users (M)", "Revenue (B)" and "Sales (MM)". In lower case they are metres and millimetres. */
const CAPITAL_SCALE = /^(?:K|MM?|B)$/;
/** 亿 and 万 as they are put into English: the first word of "100 million", "hundred million" and "10k". */
const MULTIPLIER = /^(100?|ten|hundred)[\s-]*(?=[a-z])/i;
const MULTIPLIERS: Record<string, number> = { 10: 10, ten: 10, 100: 100, hundred: 100 };
/** "MUSD", "kEUR". */
const SCALE_BEFORE_CODE = /^(k|K|m|M|B|bn)(?=[A-Z]{3}$)/;

const MEASURES = [
  "[kcm]?m[23]?|[km]?g|m?l|t|lbs?|oz|ft|sq ?(?:ft|m)|ha|°[CF]|[kMGT]Wh?|[KMGT]B|ms|s|min|h|bps?|pp|x|pcs|bbl|boe|teu",
  "(?:second|minute|hour|day|week|month|year|tonne|ton|barrel|litre|liter|metre|meter|mile|kilogram|gallon)s",
  "(?:share|unit|time|point|basis point|percentage point)s|people",
  "[吨噸股人户戶家个個件台辆輛次倍天升米]|人次|小[时時]|公[斤里]|千[克米瓦]|千瓦时|毫[米升]|[平立]方米|个?百分点",
];
const MEASURE = new RegExp(`^(?:${MEASURES.join("|")})$`, "i");
/** "%", "% of revenue", "in percent". */
const PERCENT = /^(?:in )?(?:%|per ?cent(?:age)?\b(?! points)|百分比)/i;
/** "/share", "per tonne". */
const DIVISOR = /(?:\/|\bper\b|每)\s*(\p{L}[\p{L}\d]*)$/u;
const MAX_UNIT_LENGTH = 40;

function currencyCode(written: string): string {
  return CURRENCY_NAMES.find(([, names]) => new RegExp(`^(?:${names})$`).test(written))?.[0] ?? written;
}

/** The unit that a whole text is, if it is one. In brackets, any word may follow a scale: "(万片)". */
export function parseUnit(text: string, isBracketed = false): Unit | undefined {
  if (text.length > MAX_UNIT_LENGTH) return undefined;
  const plain = text.normalize("NFKC").trim();
  if (PERCENT.test(plain)) return { text: "%", scale: 1, word: "%" };

  const divisor = DIVISOR.exec(plain)?.[1];
  const amount = plain.replace(DIVISOR, "").replace(SCALE_BEFORE_CODE, "$1 ").replace("10,000", "10 thousand");
  const [currency] = amount.match(CURRENCY) ?? [];
  const withoutCurrency = amount
    .replace(CURRENCY, " ")
    .replace(/\b(?:in|of)\b|,/gi, " ")
    .trim();
  const multiplier = MULTIPLIER.exec(withoutCurrency)?.[1];
  const rest = withoutCurrency.replace(MULTIPLIER, "");
  const takesLetters = currency !== undefined || (isBracketed && CAPITAL_SCALE.test(rest));
  const scaleWords = SCALES.flatMap(([size, word, letter]) =>
    (takesLetters && letter ? [word, letter] : [word]).map((pattern) => ({ size, pattern })),
  );
  const scale = scaleWords.find(({ pattern }) => pattern.test(rest));
  const word = (scale ? rest.replace(scale.pattern, "") : rest).trim();

  // "Thousands of visitors" is a unit, but the company 万科 is not.
  const countsAnything = scale !== undefined && rest.search(scale.pattern) === 0 && (isBracketed || /^\w/.test(rest));
  const isUnit = word === "" ? Boolean(currency || scale) : MEASURE.test(word) || countsAnything;
  if (!isUnit || (multiplier && (!scale || word !== ""))) return undefined;
  return {
    text: text.trim().replace(/^in /i, ""),
    currency: currency && currencyCode(currency),
    scale: (scale?.size ?? 1) * (MULTIPLIERS[multiplier?.toLowerCase() ?? ""] ?? 1),
    word: (divisor ? `${word}/${divisor}` : word).toLowerCase(),
  };
}

/** "Rainfall (mm)", "营业收入（亿元）". */
const IN_BRACKETS = /[(（[]\s*(?:[单單]位[:：])?([^()（）[\]]+)[)）\]]/g;
/** "Revenue, USD million", "单位：万元". */
const CLAUSE_BREAK = /[,，;；:：]/;
/** Where a unit may start at the end of a name: "Revenue in USD", "营业收入/亿元", "营业收入亿元". */
const TAIL_START = /(?<=[^\d\s][ /])(?=\S)|(?<=\p{L})(?=%$)|(?<![\d十百千万亿萬億])(?=[十百千万亿萬億]+.?元$)/gu;

export interface NamedUnit {
  /** The text without its unit. */
  name: string;
  unit: Unit;
}

function without(text: string, part: string, unit: Unit): NamedUnit {
  return { name: text.replace(part, "").replace(/(?:^[单單]位)?[\s,，;；:：/]*$|^[\s,，]+/g, ""), unit };
}

/** A unit that a text gives in brackets. */
export function bracketedUnit(text: string): NamedUnit | undefined {
  for (const { 0: brackets, 1: inside = "", index } of text.matchAll(IN_BRACKETS)) {
    const unit = [inside, ...inside.split(CLAUSE_BREAK)].map((part) => parseUnit(part, true)).find(Boolean);
    if (unit) return dividedUnit(text, index, unit) ?? without(text, brackets, unit);
  }
  return undefined;
}

/** A currency and its scale with a bracket between them: "USD (millions)", "Revenue (USD) (millions)". */
function dividedUnit(text: string, bracketAt: number, first: Unit): NamedUnit | undefined {
  if (first.currency && first.scale > 1) return undefined;
  const wordBefore = /\S*\s*$/.exec(text.slice(0, bracketAt))?.[0] ?? "";
  for (const part of [wordBefore + text.slice(bracketAt), text.slice(bracketAt)]) {
    const unit = parseUnit(part.replace(/[()（）\s]+/g, " "));
    if (unit?.currency && unit.scale > 1 && unit.word === "") return without(text, part, unit);
  }
  return undefined;
}

function unitAmong(text: string, parts: string[]): NamedUnit | undefined {
  for (const part of parts) {
    const unit = parseUnit(part);
    if (unit) return without(text, part, unit);
  }
  return undefined;
}

/** A unit that stands apart from the rest of a text: in brackets, as a clause, or as the whole of it. */
export function statedUnit(text: string): NamedUnit | undefined {
  return bracketedUnit(text) ?? unitAmong(text, [text, ...text.split(CLAUSE_BREAK)]);
}

/** The unit of an axis name, which may also simply end in a currency, a scale or percent. */
export function axisUnit(name = ""): NamedUnit | undefined {
  const tails = Array.from(name.matchAll(TAIL_START), ({ index }) => name.slice(index));
  const atEnd = unitAmong(name, tails);
  return statedUnit(name) ?? (atEnd && isNumeric(atEnd.unit) ? atEnd : undefined);
}

/** Whether it is a currency, a scale or percent, and not a word that could also be a name, as "Days" could. */
export function isNumeric({ currency, scale, word }: Unit): boolean {
  return currency !== undefined || scale > 1 || word === "%";
}

/** Whether two units differ only in their spelling: "USD m" and "US$ million". */
export function isSameUnit(a: Unit, b: Unit): boolean {
  return a.currency === b.currency && a.scale === b.scale && a.word === b.word;
}
