/** Kinds of head, told by their printed words. */

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
/** "2024", "二零二四". */
const YEAR = /(?:19|20)\d\d|二[零〇○].{2}/g;
/** "June 30", "30 June". */
const DAY = new RegExp(`\\b${MONTH} \\d{1,2}\\b|\\b\\d{1,2} ${MONTH}\\b`, "gi");
/** "Months Ended". */
const LENGTH = /\b(?:months|weeks|quarters?|years?) end/gi;
const ENGLISH_PERIOD = /\b(?:ended|ending|months|quarters?|as (?:of|at)|fiscal|year.to.date|(?:prede|suc)cessor)\b/;
/** "本期", "期末", "六個月", "12月31日". */
const CHINESE_PERIOD = /[本上][期年]|[期年][末初]|报告期|[个個]月|止年度|月.{1,3}日/;

export const MENTIONS_PERIOD = new RegExp(
  [YEAR, DAY, ENGLISH_PERIOD, CHINESE_PERIOD].map(({ source }) => source).join("|"),
  "i",
);
/** Says which year it is, by its number or as "本期" and "期初" do. */
export const NAMES_YEAR = /(?:19|20)\d\d|二[零〇○]|[本上][期年]|[期年][末初]/;
/** "% Change", "2024 vs 2023", "同比增减". */
export const COMPARES = /change|\bvs\b|versus|%|增减|变动/i;
/** "The Group", "本行". */
export const OWNER = /^(?:本?集[团團]|本行|本公司|本集团及本行|合并|(?:the )?(?:group|company))$/i;

export const isPeriod = (text: string): boolean => MENTIONS_PERIOD.test(text) && !COMPARES.test(text);
export const printsYear = (text: string): boolean => text.match(YEAR) !== null;

/** How many periods a text names, going by its years, days or lengths. */
export const countPeriods = (text: string): number =>
  Math.max(...[YEAR, DAY, LENGTH].map((pattern) => text.match(pattern)?.length ?? 0));
