import type { StatementKind } from "../../core/table.ts";
import { anywhere, hanLetters, latinLetters, squash, whole } from "../text.ts";

/** `unstated` is a bare "Balance Sheets"; `other` is the parent company's, or a guarantor schedule. */
export type Scope = "consolidated" | "unstated" | "other";

const INCOME = "(?:net)?(?:income|earnings|loss(?:es)?|operations?|profit (?:or|and)? loss)+";
const COMPREHENSIVE = "(?:other|total)? comprehensive (?:income|earnings|loss|expense|and|or)+";
const OWNERS = "(?:(?:stock|share|unit)(?:holder|owner)s?|members|partners|owners)";
const EQUITY = `(?:changes in)?[a-z]{0,90}?(?:equity|deficit|${OWNERS} (?:investment|capital))[a-z]{0,60}?`;

const SUBJECTS: Record<StatementKind, string> = {
  balance_sheet: "financial positions?|(?:financial)? condition",
  income_statement: `${INCOME}(?:(?:and)? ${COMPREHENSIVE}|and (?:retained earnings|(?:accumulated)? deficit))?`,
  comprehensive_income: COMPREHENSIVE,
  cash_flow: "(?:changes in)? cash flows?",
  changes_in_equity: EQUITY,
};
const OWN_NAMES: Partial<Record<StatementKind, string>> = {
  balance_sheet: "|balance sheets?(?:assets)?|(?<=consolidated) financial position",
  income_statement:
    "|income statement and (?:consolidated)? statement of comprehensive income|profit and loss accounts?|(?<=consolidated) results of operations",
  comprehensive_income: "|comprehensive statements? of (?:earnings|income)",
  changes_in_equity: `|(?:changes in)?(?:${OWNERS})? equity statements?`,
};
const COMPANY = "[a-z]{0,80}(?:inc|corp|corporation|co|company|ltd|limited|plc|lp|llc|nv|subsidiaries|companies)";
const QUALIFIERS =
  "(?:(?:us)? gaap|unaudited|audited|condensed|interim|consolidated|consolidating|combined|group|and|company|parent|only)*";
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
const ENDING = `(?:of [a-z]{1,40} group)?(?:continued|contd|unaudited)*(?:(?:for the|for each|as at|as of|(?:fiscal)? years? end|weeks end|(?:three|six|nine) months|(?:at)? ${MONTH}|(?:dollars|amounts)? in (?:thous|mill)).*|of the (?:company|bank)|parent (?:company)?(?:only)?|${COMPANY} and subsidiaries)?`;

const ENGLISH = Object.entries(SUBJECTS).map(([kind, subject]) => {
  const reversed = kind === "changes_in_equity" ? "" : `|(?:${subject}) statements?`;
  const name = `statements? of (?:condensed|consolidated)*(?:${subject})${reversed}${OWN_NAMES[kind as StatementKind] ?? ""}`;
  const opening = `(?:[a-z]|[ivx]{2,4}|statement|(?:item)? financial statements|${COMPANY})??`;
  return {
    kind: kind as StatementKind,
    pattern: whole(`${opening}(?<qualifiers>${QUALIFIERS})(?<name>${name})(?<ending>${ENDING})`),
  };
});

const CHINESE_NAMES: Record<StatementKind, string> = {
  balance_sheet: "资产负债表|财务状况报?表",
  income_statement:
    "(?:利润|损益|收益|收入|经营|营运)(?:(?:报|计算)?表|账|帐)|(?:利润|损益|收益|经营(?:状况)?|(?:溢利或)?亏损)表?(?:及|和|与)(?:其他|合并)?(?:全面|综合)(?:收益|收入|损益|亏损|开支|及)+报?表",
  comprehensive_income: "(?:其他综合|(?:其他)?全面|(?<=合并|综合|公司)综合)(?:收益|收入|亏损|及开支)+报?表|全面损益表",
  cash_flow: "现金流[量动转]?报?表",
  changes_in_equity: "(?:所有者|股东)?权益变动报?表",
};
const CHINESE_QUALIFIERS =
  "(?:未经审[核计]|经审[核计]|简明|简要|中期|合并|综合|及|和|与|母?公司|银行|本行|本?集团|年初[到至]报告期末|本报告期|年度?|半年度|之|的)*";
// Tried last to first, so that 合并综合收益表 is comprehensive income. Alone, 综合收益表 is a consolidated 收益表.
const CHINESE = Object.entries(CHINESE_NAMES)
  .reverse()
  .map(([kind, name]) => ({
    kind: kind as StatementKind,
    pattern: whole(
      `(?:.{2,30}有限公司)?[一二三四五六七八九十]{0,2}(?:截至|于)?(?:[零〇一二三四五六七八九]{0,4}年[一二三四五六七八九十月日]{0,8}(?:止(?:[三六九]?个月)?(?:年度|期间)?)?)?(?<qualifiers>${CHINESE_QUALIFIERS})(?<name>${name})(?:(?:及|和)(?:母?公司|银行)?(?:${name}))?(?<ending>合并|续|续表|未经审[核计]|(?:截至|于).*)?`,
    ),
  }));

/** An amount, a sentence's punctuation, or a pointer such as "See the Consolidated Balance Sheets". */
const NEVER_A_TITLE = /\d,\d{3}|[。；;，]|[Nn]on-GAAP|[a-z]{4}\.$|^(?:See|The (?:above|accompanying)|Notes? to)\b/;
const NOT_THE_GROUP = anywhere("consolidating|parent|of the (?:company|bank)$|^(?:condensed)? company");

const TITLE_WORDS = "consolidated statements? balance sheets? income operations earnings comprehensive equity flows?";
const SPLIT_WORD = new RegExp(
  `\\b(?:${TITLE_WORDS.replaceAll(" ", "|").replace(/(?<=[a-z])([a-z])/g, "(?: ?$1)")})\\b`,
  "gi",
);

/** A link's anchor leaves a gap inside a word of a title: "Balance Shee t". */
export const closeTitleWords = (text: string): string => text.replace(SPLIT_WORD, (word) => word.replaceAll(" ", ""));

export function parseTitle(text: string): { kind: StatementKind; scope: Scope } | undefined {
  if (text.length > 200 || NEVER_A_TITLE.test(text)) return undefined;
  const squashed = squash(text);
  const bare = squashed.replace(/\((?!loss|income|deficit|parent)[^)]*\)/g, "");
  const english = latinLetters(bare);
  for (const { kind, pattern } of english.length > 10 ? ENGLISH : []) {
    const { qualifiers = "", name, ending = "" } = pattern.exec(english)?.groups ?? {};
    if (!name) continue;
    if (NOT_THE_GROUP.test(qualifiers) || NOT_THE_GROUP.test(ending)) return { kind, scope: "other" };
    return { kind, scope: /consolidated|combined|group/.test(qualifiers + name) ? "consolidated" : "unstated" };
  }
  const chinese = hanLetters(bare);
  for (const { kind, pattern } of chinese.length > 2 ? CHINESE : []) {
    const { qualifiers = "", name } = pattern.exec(chinese)?.groups ?? {};
    if (!name) continue;
    // Older third-quarter reports have the quarter alone before the year to date.
    if (qualifiers.includes("本报告期")) return { kind, scope: "other" };
    if (/合并|综合|集团/.test(qualifiers) || /[(-]合并\)?$/.test(squashed)) return { kind, scope: "consolidated" };
    return { kind, scope: /公司|银行|本行/.test(qualifiers) || /母公司/.test(squashed) ? "other" : "unstated" };
  }
  return undefined;
}
