/** What heads and captions say of periods. All of these are for folded text. */

/** "% Change", "2024 vs 2023", "同比增减": such a column is of no one period. */
export const COMPARISON =
  /\bchange\b(?! in)|\bvs\b|versus|variance|compared|increase|decrease|growth|inc\.?\/|增减|变动(?:比|幅|率|额|$)|同比|比上|较上|增长|pro ?forma/;
/** "Thereafter", "Due in 2026". */
export const FUTURE = /thereafter|remainder|remaining \w+ months|\bdue\b|expected|estimated \d|target|guidance|outlook/;
/** "July 22 to September 30", "1月1日至6月30日". */
export const RANGE =
  /(?:\d|\)),? ?(?:to|through|thru|-) ?(?:[a-z]{3,9}\.? \d|\d{1,2} [a-z]{3})|日(?:起)?[至到-]\d|period from|inception/;
/** "As at", "Balance Sheet", "期末". */
export const BALANCE =
  /\bas (?:of|at)\b|^at\b|balance sheets?|financial (?:position|condition)|负债表|状况表|[期年]末|\d年初(?![至到])|余额|^于/;
/** "Year ended", "Statement of Income", "发生额". */
export const FLOW =
  /\b(?:ended|ending|during)\b|\bfor (?:the )?(?:fiscal|years?|\d{4})|statements? of (?:consolidated )?(?:income|operations|earnings|profit|comprehensive|cash)|(?:income|cash flows?) statement|利润表|流量表|损益|收益表|年度|发生额/;
/** Tells "as of June 30" from a date that is only mentioned, such as an acquisition's. */
export const DATES_TABLE = /\b(?:ended|ending|as of|at)\b|截至|于|^\(?(?:[a-z]{3,9}\.? )?\d/;
/** Tells "for the six months" from "due within six months". */
export const GIVES_LENGTH = /\b(?:ended|ending|for|during|quarters?|q[1-4]|year.to.date|half)\b|截至|^\(?\d{4}年|表$/;
/** Over bare years, what a table is about tells a year's flow from its closing balance. */
export const FLOW_SUBJECT =
  /\b(?:sales|revenues?|turnover|expenses?|income|earnings|profit|cash flows?|depreciation|capital (?:spending|expenditures?)|operating performance|costs of|provision for)\b|收入|收益|营业额|开支|溢利/;
export const BALANCE_SUBJECT =
  /assets?|liabilit|balance|payable|receivable|accrued|deferred|prepaid|accumulated|unearned|retained|inventor|obligation|debt|securities|资产|负债|应[收付]|结余/;
/** "Less than 12 months" and "1至3个月" sort a balance by its term. */
export const MATURITY =
  /(?:less|more|greater) than|or (?:less|more|greater|longer)|within|\bover\b|up to|\becl\b|to \d+ months|月以?[内上下]|月至|至\d+个月|未来|预期/;
/** "Second Quarter", "Q2", "2Q", "第二季度". */
export const QUARTER =
  /\b(?:(first|1st)|(second|2nd)|(third|3rd)|(fourth|4th))(?: fiscal)? quarter|\bq([1-4])\b|\b([1-4])q|第([一二三四])季度?(?!度?报告)/;
/** "1-6月". */
export const CHINESE_MONTHS = /(?<!\d)(\d{1,2})月?[-至~](\d{1,2})月(?!\d)/;
