import { distance } from "fastest-levenshtein";
import type { Company } from "../core/company.ts";
import { withoutLegalSuffix } from "../core/company-names.ts";
import { hasChinese } from "../core/fold.ts";
import { type Market, parseStockCode } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { type CompanyCandidate, findByInitials, findCandidates } from "../library/companies.ts";
import { companyKeys, indexedForm, nameKey } from "../library/company-keys.ts";

/** The ways that a query can match a company, best first. */
const Match = {
  code: 0,
  name: 1,
  /** "J&J" for Johnson & Johnson. */
  initials: 2,
  start: 3,
  /** From the start of a later word, or anywhere in a Chinese name. */
  part: 4,
  /** All the query's words, in any order. */
  words: 5,
  /** The letters alone: "Amcor" in "Slam Corp". */
  insideWords: 6,
  clipped: 7,
  /** "Tencent Holdings" for TENCENT. */
  longerName: 8,
  typo: 9,
  none: 10,
} as const;

/** Hong Kong's list marks kinds of share after the name: BABA-W, JD-SW, AKESO-B. */
const SHARE_MARK = /-[WSRBP]{1,3}$/;
/** "J&J", "P & G" */
const TWO_INITIALS = /^([a-z]) ?& ?([a-z])$/i;

/** Read beyond `size`, because the database orders candidates more roughly than `rankCandidates` does. */
const SPARE_CANDIDATES = 20;
const FUZZY_CANDIDATES = 300;
const MAX_EDIT_DISTANCE = 300;
/** The index is of trigrams. */
const MIN_INDEXED_LENGTH = 3;

interface Wanted {
  stockCode?: string;
  /** The query with and without a legal suffix. */
  keys: string[];
  words: string[];
  /** The two letters of a query like "J&J". */
  initials?: string;
}

const wordsOf = (name: string): string[] => name.split(/\s+/).map(nameKey).filter(Boolean);
const initialsOf = (words: string[]): string => words.map((word) => (word === "of" ? "" : [...word][0])).join("");

/** Every spelling of the key in which one pair of neighbouring letters is swapped. */
function swapsOf(key: string): string[] {
  return Array.from(
    { length: key.length - 1 },
    (_, at) => key.slice(0, at) + key[at + 1] + key[at] + key.slice(at + 2),
  );
}

function isTypoOf(typed: string, known: string): boolean {
  if (/^\d+$/.test(typed) || typed.length < (hasChinese(typed) ? 3 : 4)) return false;
  const allowed = typed.length >= 9 ? 2 : 1;
  // A long enough query may be a misspelt beginning of the name.
  const forms = typed.length >= 5 ? [known, ...[-1, 0, 1].map((more) => known.slice(0, typed.length + more))] : [known];
  return forms.some((form) => distance(typed, form) <= allowed || swapsOf(typed).includes(form));
}

/** Hong Kong's list clips names: CHINA RES BEER for China Resources Beer, CCB by its initials, BABA for Alibaba. */
function isClippedFrom(name: string, words: string[]): boolean {
  const [first = "", ...others] = wordsOf(withoutLegalSuffix(name));
  if (others.length > 0) return first === words[0] && others.every((piece, at) => words[at + 1]?.startsWith(piece));
  const isInitials = words.length >= 3 && first === initialsOf(words);
  const isEndOfFirstWord = first.length >= 4 && first.length * 2 > (words[0]?.length ?? 0) && words[0]?.endsWith(first);
  return isInitials || Boolean(isEndOfFirstWord);
}

/** Whether the key is in the name from the start of a word. Chinese has no spaces, so any character may start one. */
function hasAtWordStart(name: string, key: string): boolean {
  if (hasChinese(key)) return nameKey(name).includes(key);
  const words = name.split(/[^\p{L}\p{N}]+|(?<=\p{sc=Han})/u);
  return words.some((_, at) => nameKey(words.slice(at).join(" ")).startsWith(key));
}

function matchOf(company: Company, { stockCode, keys, words, initials }: Wanted): number {
  const names = company.names.map(({ name, kind }) => ({ kind, name: name.replace(SHARE_MARK, "") }));
  const known = companyKeys({ ...company, names: [...company.names, ...names] });
  const anyKey = (test: (name: string, key: string) => boolean): boolean =>
    known.some((name) => keys.some((key) => test(name, key)));
  const anyName = (test: (name: string) => boolean): boolean => company.names.some(({ name }) => test(name));
  if (company.stockCode === stockCode) return Match.code;
  if (anyKey((name, key) => name === key)) return Match.name;
  if (initials) {
    const hasInitials = (name: string): boolean =>
      / (?:&|and) /i.test(name) && initialsOf(wordsOf(withoutLegalSuffix(name))) === initials;
    if (anyName(hasInitials)) return Match.initials;
    // Without its ampersand, "S&P" would be the start of every name in "Sp".
    const startsAsTyped = (name: string): boolean => /^. ?& ?.\b/.test(name) && nameKey(name).startsWith(initials);
    return anyName(startsAsTyped) ? Match.start : Match.none;
  }
  if (anyKey((name, key) => name.startsWith(key))) return Match.start;
  if (anyName((name) => keys.some((key) => hasAtWordStart(name, key)))) return Match.part;
  if (anyName((name) => words.every((word) => hasAtWordStart(name, word)))) return Match.words;
  if (known.some((name) => words.every((word) => name.includes(word)))) return Match.insideWords;
  if (names.some(({ name, kind }) => kind === "short" && isClippedFrom(name, words))) return Match.clipped;
  if (anyKey((name, key) => key.startsWith(name) && indexedForm(name).length >= 5)) return Match.longerName;
  return anyKey((name, key) => isTypoOf(key, name)) ? Match.typo : Match.none;
}

/** The candidates that match, best first. Guesses are left out when some company's name has the query's own words. */
function rankCandidates(candidates: CompanyCandidate[], wanted: Wanted): Company[] {
  const key = wanted.keys[0] as string;
  const matched = candidates.map(({ company, hasReports }) => ({
    company,
    hasReports,
    match: matchOf(company, wanted),
    isPreferredStock: /-P[A-Z]?$/.test(company.stockCode),
    editDistance: Math.min(
      ...company.names.map(({ name }) => distance(key, nameKey(withoutLegalSuffix(name.replace(SHARE_MARK, ""))))),
      MAX_EDIT_DISTANCE,
    ),
  }));
  const worstShown = matched.some(({ match }) => match <= Match.words) ? Match.words : Match.typo;
  return matched
    .filter(({ match }) => match <= worstShown)
    .sort(
      (a, b) =>
        a.match - b.match ||
        Number(b.hasReports) - Number(a.hasReports) ||
        Number(a.isPreferredStock) - Number(b.isPreferredStock) ||
        a.editDistance - b.editDistance ||
        // Delisted codes stay in some lists, without a date.
        Number(!a.company.listingDate) - Number(!b.company.listingDate) ||
        a.company.stockCode.length - b.company.stockCode.length ||
        a.company.stockCode.localeCompare(b.company.stockCode),
    )
    .map(({ company }) => company);
}

/** Pieces of the key to look up. A small typo leaves at least one of them whole, so the right name is among the candidates. */
function fuzzyPieces(key: string): string[] {
  const characters = [...key];
  const length = hasChinese(key) ? 2 : Math.max(3, Math.min(5, Math.floor(characters.length / 2)));
  const start = characters.slice(0, hasChinese(key) ? 2 : Math.min(length, 4)).join("");
  const inner = characters.slice(length - 1).map((_, at) => characters.slice(at, at + length).join(""));
  return [
    `|${characters.length > 5 || hasChinese(key) ? start : start.slice(0, 2)}`,
    ...inner.slice(1, 12),
    ...swapsOf(key).slice(0, 3),
  ];
}

const isIndexed = (piece: string): boolean => [...indexedForm(piece)].length >= MIN_INDEXED_LENGTH;

/** Companies by code, name, part of a name, pinyin initials or a near miss, best match first. */
export async function findCompanies(env: Env, query: string, market: Market, size: number): Promise<Company[]> {
  const name = withoutLegalSuffix(query.trim());
  const keys = [...new Set([nameKey(name), nameKey(query)])].filter((key) => key !== "");
  const key = keys[0];
  if (key === undefined) return [];
  const words = wordsOf(name);
  const initials = TWO_INITIALS.exec(name)?.slice(1).join("").toLowerCase();
  const wanted = { stockCode: parseStockCode(query, market), keys, words, initials };
  const byInitials = initials ? await findByInitials(env, market, initials) : [];
  const search = async (groups: string[][], limit: number): Promise<Company[]> => {
    const usable = groups.map((pieces) => pieces.filter(isIndexed)).filter((pieces) => pieces.length > 0);
    const byName = await findCandidates(env, { market, stockCode: wanted.stockCode, key, groups: usable, limit });
    const byCode = new Map([...byName, ...byInitials].map((candidate) => [candidate.company.stockCode, candidate]));
    return rankCandidates([...byCode.values()], wanted).slice(0, size);
  };
  // A bar marks the start or the end of a name in the index.
  const found = await search([[isIndexed(key) ? key : `|${key}`], [`|${key}|`], words], size + SPARE_CANDIDATES);
  if (found.length > 0) return found;
  const endOfFirstWord = [...(words[0] ?? "")].slice(-4).join("");
  const pieces = [...fuzzyPieces(key), `|${initialsOf(words)}|`, endOfFirstWord];
  return search(
    pieces.map((piece) => [piece]),
    FUZZY_CANDIDATES,
  );
}
