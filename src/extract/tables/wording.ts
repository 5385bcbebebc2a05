/** Kinds of line that stand around tables, told by their printed words. */

/** "(In millions, except per share data)", "(Dollars in thousands)", "单位：元 币种：人民币". */
export const UNIT_LINE =
  /^\W{0,2}(?:[\w$€£¥₹.,&]+ ){0,6}(?:in |\$ ?)(?:[\w$€£¥]+ )?(?:thousands?|millions?|billions?|crores?|lakhs?|000s)\b|^\W?(?:thousands|millions|billions)\b|^\(?(?:in )?(?:[$€£]|eur|usd|chf|gbp|sek|nok|dkk) ?(?:in )?(?:m[mn]?|mio|mln|bn|million|thousand)\.?(?:\)?$|,)|^\(?(?:in )?[ktm](?:eur|usd|chf|sek|nok|dkk)\)?$|^\W?(?:amounts )?(?:expressed|stated) in |[单單] ?位 ?[:：为為均]|^[(（]?(?:人民[币幣]|港[币幣])?[百千]?[万萬亿億]?[港美]?元[)）]?$|^\(?(?:[a-z]{0,3}\$|rmb) ?(?:['’]000|million)\)?$|[币幣][种種][:：]|^[(（](?![\d一二三四五六七八九十]{1,2}[)）]).{0,30}(?:列示|呈列|[为為][单單]位)/i;

/** "Consolidated Balance Sheets", "Statement of Cash Flows", "2、母公司利润表". */
export const STATEMENT_TITLE =
  /\bstatements? of (?:consolidated |condensed )*(?:income|operations|earnings|profit|loss|comprehensive|cash|financial|changes|condition|(?:share|stock)holders|equity|net|convertible|redeemable|mezzanine|partners|members|capitalization)|\bbalance sheets?\b(?! (?:loc|class|date|line|cap))|\b(?:income|cash flows?) statements?\b(?! (?:loc|class|line))|(?:[负負][债債]|利[润潤]|流量|[变變][动動]|[损損]益|收益|[状狀][况況])表(?![日中项項内外])/i;

/** "Fictive Holdings Limited", "编制单位：示例股份有限公司". */
export const COMPANY_LINE =
  /\b(?:limited|ltd|inc|incorporated|corp|corporation|company|co|plc|llc|l\.p|subsidiaries|subsidiary companies)\.?$|有限公司$|^[编編][制製]/i;

/** The boxes that mainland forms tick, and the signatures under their statements. */
export const FORM_LINE = /[□☐☑√\uf052\uf0fe].{0,3}(?:不?适用|是|否)|^(?:法定代表人|公司负责人|企业负责人)/;

/** "(Unaudited)", "(continued)", "（续）". */
export const ASIDE =
  /[(（]? ?(?:\bunaudited|\bcontinued|\bcont['’]d|未[经經][审審][核计計]) ?[)）]?|[(（][续續][)）]|[-－—][续續]$/gi;

/** "For the year ended 31 December 2024", "As at 30 June 2024", "2024年1—6月". */
export const DATE_LINE =
  /^\W?(?:for the |as (?:at|of) |at |(?:fiscal )?years? end|(?:three|six|nine|twelve) months|[a-z]{3,9} \d{1,2}, ?\d{4}|\d{1,2} [a-z]{3,9} \d{4})|^(?:截至|[于於])? ?(?:\d{4}|二[零〇].{2}) ?年[\d\s年月日度止—–至一二三四五六七八九十个個半-]*$/i;

/** "10、长期股权投资", "（1）", "2.", "(a)". */
export const NUMBERED =
  /^(?:[(（][\d一二三四五六七八九十a-z]{1,4}[)）]|[\d一二三四五六七八九十]{1,3} ?[、.．](?!\d{3}))/;

/** The headings under which a mainland report breaks its revenue down. */
export const BREAKDOWN_HEADING = /^分(?:行业|产品|地区|销售模式)/;

export const SENTENCE_END = /(?:[a-z\d)%”"]{2}\.|。)$/;

/** How wide a text is in Latin letters, of which a Chinese character takes two. */
export function textWidth(text: string): number {
  let width = text.length;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) > 0x2e7f) width++;
  return width;
}

/** Joins wrapped lines. Chinese has no space at a line's end. */
export function joinLines(texts: string[]): string {
  return texts.reduce((all, text) => {
    const isChinese = all.charCodeAt(all.length - 1) > 0x2e7f && text.charCodeAt(0) > 0x2e7f;
    return all === "" || text === "" || isChinese ? all + text : `${all} ${text}`;
  }, "");
}
