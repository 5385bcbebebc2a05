/// <reference path="./opencc.d.ts" />
import hongKongVariants from "opencc-js/dict/HKVariantsRev";
import traditionalToSimplified from "opencc-js/dict/TSCharacters";

/** PDF fonts often map a character to its look-alike among the supplementary radicals, which NFKC leaves alone. */
const RADICALS =
  "⺁ 厂|⺇ 几|⺊ 卜|⺌ 小|⺎ 兀|⺏ 尣|⺐ 尢|⺒ 巳|⺓ 幺|⺛ 旡|⺜ 日|⺝ 月|⺞ 歹|⺠ 民|⺧ 牛|⺩ 王|⺫ 目|⺬ 示|⺮ 竹|⺶ 羊|" +
  "⺼ 月|⺽ 臼|⻁ 虎|⻃ 西|⻄ 西|⻅ 见|⻆ 角|⻇ 角|⻉ 贝|⻊ 足|⻋ 车|⻑ 长|⻒ 长|⻓ 长|⻔ 门|⻗ 雨|⻘ 青|⻙ 韦|⻚ 页|⻛ 风|" +
  "⻜ 飞|⻝ 食|⻡ 首|⻢ 马|⻣ 骨|⻤ 鬼|⻥ 鱼|⻦ 鸟|⻧ 卤|⻨ 麦|⻩ 黄|⻪ 黾|⻫ 齐|⻬ 齐|⻭ 齿|⻮ 齿|⻯ 龙|⻰ 龙|⻱ 龟|⻲ 龟";
/** Variants that reports use for one another and that the standard tables keep apart. */
const VARIANTS = "帳 账|帐 账|戸 户|靑 青|黒 黑";

function readPairs(table: string): [string, string][] {
  return table.split("|").map((pair) => pair.split(" ", 2) as [string, string]);
}

const SIMPLIFIED = new Map(readPairs(traditionalToSimplified));
for (const [variant, standard] of readPairs(hongKongVariants)) {
  if (!SIMPLIFIED.has(variant)) SIMPLIFIED.set(variant, SIMPLIFIED.get(standard) ?? standard);
}
for (const [from, to] of readPairs(`${RADICALS}|${VARIANTS}`)) SIMPLIFIED.set(from, to);

const ASCII = /^[\t-~]*$/;

/** Folds case, width, accents, Traditional to Simplified and radical look-alikes, for the index and the query alike. */
export function fold(text: string): string {
  // Most of what is folded is plain English, which needs none of the slow steps.
  if (ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .replace(/\p{sc=Han}/gu, (character) => SIMPLIFIED.get(character) ?? character);
}

export function hasChinese(text: string): boolean {
  return /\p{sc=Han}/u.test(text);
}
