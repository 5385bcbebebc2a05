import { type LineMetric, STATEMENT_LINES } from "../../core/metrics/index.ts";
import { HAN, hanLetters, latinLetters, squash, whole } from "../text.ts";
import type { Row } from "./rows.ts";

/** What each kind of row is called. The first pattern to match a label's key names its role. */
export type Vocabulary<Role extends string> = Record<Role, RegExp>;

/** The pattern for the labels that print a standard line. */
export const wordingOf = (metric: LineMetric): RegExp => whole(...(STATEMENT_LINES[metric].wordings ?? []));

/** Longer than any real label. It bounds the work of the patterns. */
const MAX_LABEL_LENGTH = 300;
/** Brackets that hold a part of the name, as in "Net (loss) income", and no remark. */
const KEPT_IN_BRACKETS =
  /\((loss(?:es)?|profit|income|earnings|deficit|accumulated deficit|assets|liabilities|basic|diluted|亏损|溢利|盈利|利润|基本)\)/g;
/** "iv.", "Less:", or a trailing "Note 4". */
const ENGLISH_TRIMMINGS = /^(?:[ivx]+\.)?(?:less:|add:|including:)?|notes?\d[\d,]*$/g;
/** A heading so long that it fills its line, and is then taken for the start of the first row under it. */
const RECONCILING = /^adjustmentstoreconcile.*?(?:operatingactivities|operations)(?=.)/;
/** Some PDFs give no letters for the ligatures fi and fl: "Net cash used in nancing activities". */
const LOST_LIGATURES: [RegExp, string][] = [
  [/(?<!fi)nanc(?=ing|ecost)/, "financ"],
  [/cashow/, "cashflow"],
  [/benet/, "benefit"],
  [/(?<=gross|operating|net|^)prot(?!ec)/, "profit"],
  [/decit/, "deficit"],
];
/** "五、", "其中：" or "减：". */
const CHINESE_LEAD_IN = /^(?:[一二三四五六七八九十]+[、.])?(?:其中:|[加减]:)?/;
/** "附注七". */
const CHINESE_NOTE = /(?:附注|注释)?[一二三四五六七八九十]{0,6}$/;

/** A label's letters in one language, without numbering or brackets: "五、净利润（净亏损以“－”号填列）" is 净利润. */
export function keyOf(label: string): string {
  const bare = squash(label.slice(0, MAX_LABEL_LENGTH))
    .replace(KEPT_IN_BRACKETS, "$1")
    .replace(/\([^()]*\)/g, "")
    .replace(/\([^()]*(?:\)|$)/g, "");
  const isEnglish = /[a-z]{4}/.test(bare) || !HAN.test(bare);
  if (isEnglish) {
    const letters = latinLetters(bare.replace(ENGLISH_TRIMMINGS, "").replaceAll("&", "and"));
    return LOST_LIGATURES.reduce((key, [broken, word]) => key.replace(broken, word), letters.replace(RECONCILING, ""));
  }
  return hanLetters(bare.replace(CHINESE_LEAD_IN, "")).replace(CHINESE_NOTE, "");
}

/** The key of a total that has no name of its own. */
export const BARE_TOTAL = whole("", "total", "sub total", "合计", "小计", "总计", "总额");

/** A page's number and the next one's running head may stand between a label and its end. */
const MAX_LINES_TO_WRAP = 3;

/** Gives a function that sets each row's role. It remembers them, since every column has the same labels. */
export function roleAssigner<Role extends string>(vocabulary: Vocabulary<Role>): (rows: Row[]) => Row<Role>[] {
  const roles = Object.keys(vocabulary) as Role[];
  const known = new Map<string, Role | undefined>([["", undefined]]);
  const roleOf = (key: string): Role | undefined => {
    if (!known.has(key))
      known.set(
        key,
        roles.find((role) => vocabulary[role].test(key)),
      );
    return known.get(key);
  };
  const namedBy = (key: string): Role | undefined => {
    const role = roleOf(key);
    return role && vocabulary[role].exec(key)?.[0] === key ? role : undefined;
  };
  return (rows) =>
    rows.map((row, at) => {
      const role = roleOf(row.key);
      if (role || row.isHeading || !row.key) return { ...row, role };
      // A heading may begin its first row's name: "Payments related to:" over "Repurchases of common stock". And
      // the end of a Chinese label that wraps, even over a page, can be told from a heading only by its words.
      const isLoose = (other?: Row): other is Row => other?.isHeading === true && !roleOf(other.key);
      const above = rows[at - 1];
      const below = HAN.test(row.key) ? rows.slice(at + 1, at + 1 + MAX_LINES_TO_WRAP).filter(isLoose) : [];
      const names = [...(isLoose(above) ? [[above, row]] : []), ...below.map((end) => [row, end])];
      for (const parts of names) {
        const key = parts.map((part) => part.key).join("");
        const label = parts.map((part) => part.label).join(HAN.test(key) ? "" : " ");
        if (namedBy(key)) return { ...row, key, label, role: namedBy(key) };
      }
      return { ...row, role };
    });
}
