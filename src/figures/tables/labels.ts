import { fold } from "../../core/fold.ts";

/** What a label may gain or lose from one report to the next and still name the same row. */
const DECORATIONS = [
  // "一、", "(二)", "1." or "(a)"
  /^\s*(?:\(?[一二三四五六七八九十]+[)、.]|\(?\d{1,2}[)、.](?!\d)|\([a-z]\))/,
  // "其中:", "加:", "减:" or "Less:"
  /^\s*(?:其中|加|减|add|less)\s*:/,
  // "(1)", "(a)", "(Note 12)" or "(附注 5)"
  /\((?:\d{1,2}|[a-z]|[ivx]+|(?:see )?notes? [^()]*|附?注[^()]*)\)/g,
  // "(损失以"-"号填列)"
  /\([^()]*填列\)/g,
  // "as a % of revenue"
  /(?<=\bas )a\b/g,
  // "Net income (loss)", "(Loss)/profit for the year", "provided by (used in)"
  /\((?:loss(?:es)?|gains?|income|benefit|expenses?|deficit|used(?: in| for)?|provided by|increase|decrease)\)/g,
];

/** Equal for two labels of the same row. Other bracketed words stay, since "(current)" tells two rows apart. */
export function labelKey(label: string | undefined): string {
  const bare = DECORATIONS.reduce((text, decoration) => text.replace(decoration, ""), fold(label ?? ""));
  // Punctuation goes, but not a decimal point.
  return bare.replaceAll("&", "and").replace(/(?!(?<=\d)\.\d)[^\p{L}\p{N}%]/gu, "");
}

/** "其中：利息费用" or "of which: Germany": a part of the row above, which already includes it. */
export function isOfWhich(label: string): boolean {
  return /^[^\p{L}]*(?:其中|of which\b)/iu.test(label);
}
