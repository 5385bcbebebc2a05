import { distance } from "fastest-levenshtein";
import type { Company } from "../core/company.ts";
import { withoutLegalSuffix } from "../core/company-names.ts";
import { hasChinese } from "../core/fold.ts";
import { type Market, parseStockCode } from "../core/identifiers.ts";
import type { Env } from "../env.ts";
import { type CompanyCandidate, findCandidates } from "../library/companies.ts";
import { companyKeys, indexedForm, nameKey } from "../library/company-keys.ts";

/** From the best kind of match down. */
const Match = { code: 0, name: 1, start: 2, part: 3, words: 4, clipped: 5, longerName: 6, typo: 7, none: 8 } as const;

const SPARE_CANDIDATES = 20;
const FUZZY_CANDIDATES = 300;
const MAX_GAP = 300;
const SHORTEST_INDEXED = 3;

interface Wanted {
  stockCode?: string;
  /** The query with and without a legal suffix. */
  keys: string[];
  words: string[];
}

const wordsOf = (name: string): string[] => name.split(/\s+/).map(nameKey).filter(Boolean);
const initialsOf = (words: string[]): string => words.map((word) => (word === "of" ? "" : [...word][0])).join("");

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

/** Hong Kong's list clips names to 15 letters: CHINA RES BEER for China Resources Beer, and CCB by its initials. */
function isClippedFrom(name: string, words: string[]): boolean {
  const pieces = wordsOf(withoutLegalSuffix(name));
  if (pieces.length === 1) return words.length >= 3 && pieces[0] === initialsOf(words);
  return pieces.length > 1 && pieces[0] === words[0] && pieces.every((piece, at) => words[at]?.startsWith(piece));
}

function matchOf(company: Company, { stockCode, keys, words }: Wanted): number {
  const known = companyKeys(company);
  const any = (test: (name: string, key: string) => boolean): boolean =>
    known.some((name) => keys.some((key) => test(name, key)));
  if (company.stockCode === stockCode) return Match.code;
  if (any((name, key) => name === key)) return Match.name;
  if (any((name, key) => name.startsWith(key))) return Match.start;
  if (any((name, key) => name.includes(key))) return Match.part;
  if (known.some((name) => words.every((word) => name.includes(word)))) return Match.words;
  if (company.names.some(({ name, kind }) => kind === "short" && isClippedFrom(name, words))) return Match.clipped;
  if (any((name, key) => key.startsWith(name) && indexedForm(name).length >= 5)) return Match.longerName;
  return any((name, key) => isTypoOf(key, name)) ? Match.typo : Match.none;
}

function best(candidates: CompanyCandidate[], wanted: Wanted): Company[] {
  const key = wanted.keys[0] as string;
  return candidates
    .map(({ company, hasReports }) => ({
      company,
      hasReports,
      match: matchOf(company, wanted),
      isPreferredStock: /-P[A-Z]?$/.test(company.stockCode),
      gap: Math.min(...company.names.map(({ name }) => distance(key, nameKey(withoutLegalSuffix(name)))), MAX_GAP),
    }))
    .filter(({ match }) => match !== Match.none)
    .sort(
      (a, b) =>
        a.match - b.match ||
        Number(b.hasReports) - Number(a.hasReports) ||
        Number(a.isPreferredStock) - Number(b.isPreferredStock) ||
        a.gap - b.gap ||
        // Delisted codes stay in some lists, without a date.
        Number(!a.company.listingDate) - Number(!b.company.listingDate) ||
        a.company.stockCode.length - b.company.stockCode.length ||
        a.company.stockCode.localeCompare(b.company.stockCode),
    )
    .map(({ company }) => company);
}

/** Pieces of which a small typo leaves at least one whole. Those that start the name are the most telling. */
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

const isIndexed = (piece: string): boolean => [...indexedForm(piece)].length >= SHORTEST_INDEXED;

/** Companies by code, name, part of a name, pinyin initials or a near miss, best match first. */
export async function findCompanies(env: Env, query: string, market: Market, size: number): Promise<Company[]> {
  const name = withoutLegalSuffix(query.trim());
  const keys = [...new Set([nameKey(name), nameKey(query)])].filter((key) => key !== "");
  const key = keys[0];
  if (key === undefined) return [];
  const words = wordsOf(name);
  const wanted = { stockCode: parseStockCode(query, market), keys, words };
  const search = async (groups: string[][], limit: number): Promise<Company[]> => {
    const usable = groups.map((pieces) => pieces.filter(isIndexed)).filter((pieces) => pieces.length > 0);
    return best(
      await findCandidates(env, { market, stockCode: wanted.stockCode, key, groups: usable, limit }),
      wanted,
    ).slice(0, size);
  };
  const found = await search([[isIndexed(key) ? key : `|${key}`], [`|${key}|`], words], size + SPARE_CANDIDATES);
  if (found.length > 0) return found;
  const pieces = [...fuzzyPieces(key), `|${initialsOf(words)}|`];
  return search(
    pieces.map((piece) => [piece]),
    FUZZY_CANDIDATES,
  );
}
