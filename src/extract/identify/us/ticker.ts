import type { Company } from "../../../core/company.ts";
import { parseStockCode } from "../../../core/identifiers.ts";
import { type Finding, onlyCode } from "../identity.ts";
import type { Cover } from "./cover.ts";

interface Filing {
  cover: Cover;
  text: string;
  name?: string;
}

const SYMBOL = "[A-Z]{1,5}(?:[.-][A-C])?";
const SYMBOL_CELL = new RegExp(`^["“]?(${SYMBOL})["”]?$`);
const NOT_SYMBOLS = /^(NYSE|NONE|NA|LLC|OTC|OTCQ[BX]|CBOE|TSX|ADSS?|ADRS?)$/;
const US_EXCHANGE = /new york stock exchange|nyse|nasdaq|cboe|\botc/i;
const OTHER_EXCHANGE =
  /toronto|\btsx|\bcse\b|canadian sec|london|frankfurt|australia|\basx\b|hong kong|tokyo|euronext|tel aviv/i;
const EQUITY = /common|ordinary|capital stock|american depositary|\bADSs?\b|\bclass [a-c]\b|units|beneficial interest/i;
const NOT_EQUITY = /preferred|preference|notes|debentures|warrant|\brights?\b(?! to receive)/i;
const UNDER_SYMBOL = new RegExp(`symbol(?: is|:)? ["“']?(${SYMBOL})\\b`, "g");

/** The ticker to file under, and all that are certainly the issuer's. */
export function findTicker(filing: Filing, companies: Company[]): { ticker: Finding; own: string[] } {
  const listed = companies.filter((company) => company.market === "US");
  const printed = coverSymbols(filing.cover);
  const [cik] = filing.cover.tagged("EntityCentralIndexKey");
  const byNumber = codesOf(listed.filter((company) => company.issuerId === `cik:${Number(cik)}`));
  // The list outranks the cover where the SEC's number ties them, because a ticker can change.
  if (byNumber[0]) {
    const value = printed.find((code) => byNumber.includes(code)) ?? byNumber[0];
    return { ticker: { value }, own: [...new Set([...printed, ...byNumber])] };
  }
  const byName = codesOf(namesakes(listed, filing.name));
  if (printed[0]) {
    const holder =
      cik && listed.find(({ stockCode, issuerId }) => stockCode === printed[0] && issuerId?.startsWith("cik:"));
    if (holder)
      return {
        ticker: { doubt: `prints the ticker ${printed[0]}, which the company list gives to another issuer` },
        own: [],
      };
    return { ticker: { value: printed[0] }, own: [...new Set([...printed, ...byName])] };
  }
  const mentioned = bodySymbols(filing);
  const agreed = mentioned.find((code) => byName.includes(code));
  if (agreed) return { ticker: { value: agreed }, own: byName };
  if (byName[0] && mentioned[0]) {
    return {
      ticker: { doubt: `mentions the ticker ${mentioned[0]}, but the company list has ${byName[0]} for its name` },
      own: [],
    };
  }
  if (byName[0]) return { ticker: { value: byName[0] }, own: [] };
  const unlisted = `prints no ticker, and no loaded company list has ${filing.name ? `the name ${filing.name}` : "its name"}`;
  return { ticker: mentioned[0] ? onlyCode(mentioned) : { doubt: unlisted }, own: [] };
}

/** Shortest first: an issuer's preferred shares, warrants and unlisted lines add letters to its ticker. */
const codesOf = (companies: Company[]): string[] =>
  companies.map((company) => company.stockCode).sort((a, b) => a.length - b.length || a.localeCompare(b));

const toCodes = (symbols: string[]): string[] => [
  ...new Set(symbols.flatMap((symbol) => (NOT_SYMBOLS.test(symbol) ? [] : (parseStockCode(symbol, "US") ?? [])))),
];

/** Covers have had a table of trading symbols since 2019. Shares come first in it, before any notes. */
function coverSymbols({ lines, tagged }: Cover): string[] {
  const start = lines.findIndex((line) => /section 12 ?\(b\) of/i.test(line) && /securities regist/i.test(line));
  const rows = start < 0 ? [] : lines.slice(start, start + 30).map((line) => line.split("\t"));
  const shares = rows.filter(
    ([title = ""]) => EQUITY.test(title) && !NOT_EQUITY.test(title.split(/,|\(| including| with /)[0] ?? ""),
  );
  const printed = shares.flatMap((cells) =>
    OTHER_EXCHANGE.test(cells.join(" ")) && !US_EXCHANGE.test(cells.join(" "))
      ? []
      : cells.slice(1).flatMap((cell) => SYMBOL_CELL.exec(cell)?.[1] ?? []),
  );
  const [firstTagged = ""] = tagged("TradingSymbol");
  const isShare =
    SYMBOL_CELL.test(firstTagged.toUpperCase()) && !NOT_EQUITY.test(tagged("Security12bTitle")[0]?.split(",")[0] ?? "");
  return toCodes(printed.length > 0 || !isShare ? printed : [firstTagged.toUpperCase()]);
}

const SENTENCE_CHARACTERS = 260;

/** From sentences such as "Our common stock is listed on the NYSE under the symbol X". */
function bodySymbols({ text, name }: Filing): string[] {
  const brand = /^(?:the )?(\w+)/i.exec(name ?? "")?.[1] ?? "company";
  const owner = `(?:our|(?:the company|the registrant|the corporation|${brand})['’]s)`;
  const ours = new RegExp(
    `\\b${owner} (?:class [a-c] )?(?:common|ordinary|capital|shares|stock|ADS|American dep|ticker)`,
    "i",
  );
  const symbols = [...text.matchAll(UNDER_SYMBOL)].filter(({ index }) => {
    const sentence =
      text
        .slice(Math.max(0, index - SENTENCE_CHARACTERS), index)
        .split(/(?<!Inc|Co|Corp|Ltd)\.["”]? (?=[A-Z])/)
        .at(-1) ?? "";
    return (
      ours.test(sentence) && US_EXCHANGE.test(sentence) && !OTHER_EXCHANGE.test(sentence) && !NOT_EQUITY.test(sentence)
    );
  });
  return toCodes(symbols.map((match) => match[1] ?? ""));
}

const ABBREVIATIONS: Record<string, string> = {
  corporation: "corp",
  company: "co",
  incorporated: "inc",
  limited: "ltd",
  and: "",
  the: "",
};

/** Spelling apart, the whole name must agree: "Example Corp" and "Example LLC" are different registrants. */
const nameKey = (name: string): string =>
  name
    .toLowerCase()
    .replace(/\b(?:corporation|company|incorporated|limited|and|the)\b/g, (word) => ABBREVIATIONS[word] ?? word)
    .replace(/[^a-z\d]/g, "");

function namesakes(listed: Company[], name: string | undefined): Company[] {
  const key = name && nameKey(name);
  const found = key
    ? listed.filter(({ names }) => names.some((other) => other.kind !== "initials" && nameKey(other.name) === key))
    : [];
  return new Set(found.map((company) => company.issuerId ?? company.stockCode)).size === 1 ? found : [];
}
