import type { Company } from "../../../core/company.ts";
import { parseStockCode } from "../../../core/identifiers.ts";
import { codeOfCik, currentCodeFirst } from "../../../core/issuers.ts";
import { type Finding, onlyCode } from "../identity.ts";
import { companiesNamed } from "../known-companies.ts";
import type { Cover } from "./cover.ts";

interface Filing {
  cover: Cover;
  text: string;
  name?: string;
  issuerId?: string;
}

/** KITE, KITE.A */
const SYMBOL = "[A-Z]{1,5}(?:[.-][A-C])?";
const SYMBOL_CELL = new RegExp(`^["“]?(${SYMBOL})["”]?$`);
/** Other cells of the cover's table that are a few capitals. */
const NOT_SYMBOLS = /^(NYSE|NONE|NA|LLC|OTC|OTCQ[BX]|CBOE|TSX|ADSS?|ADRS?)$/;
const US_EXCHANGE = /new york stock exchange|nyse|nasdaq|cboe|\botc/i;
const OTHER_EXCHANGE =
  /toronto|\btsx|\bcse\b|canadian sec|london|frankfurt|australia|\basx\b|hong kong|tokyo|euronext|tel aviv/i;
/** "Class A Common Stock", "American Depositary Shares" */
const EQUITY = /common|ordinary|capital stock|american depositary|\bADSs?\b|\bclass [a-c]\b|units|beneficial interest/i;
/** "1.5% Notes due 2030", "Preferred Stock Purchase Rights" */
const NOT_EQUITY = /preferred|preference|notes|debentures|warrant|\brights?\b(?! to receive)/i;
/** ... under the symbol "KITE" */
const UNDER_SYMBOL = new RegExp(`symbol(?: is|:)? ["“']?(${SYMBOL})\\b`, "g");

/** The ticker to file under, and all that are certainly the issuer's. */
export function findTicker(filing: Filing, companies: Company[]): { ticker: Finding; ownTickers: string[] } {
  const { issuerId, name } = filing;
  const printed = coverSymbols(filing.cover);
  const byNumber = currentCodeFirst(companies.filter((company) => issuerId && company.issuerId === issuerId));
  // A namesake with another number is another issuer.
  const byName = companiesNamed(companies, name, "US").filter((company) => !issuerId || !company.issuerId);
  const known = [...byNumber, ...byName].map((company) => company.stockCode);
  const mentioned = printed[0] ? [] : bodySymbols(filing);
  // A list outranks the cover where the SEC's number ties them, because a ticker can change.
  const listed = byNumber.filter((company) => !company.seenOn).map((company) => company.stockCode);
  const certain =
    printed.find((code) => listed.includes(code)) ??
    listed[0] ??
    printed[0] ??
    mentioned.find((code) => known.includes(code));
  if (certain) return { ticker: { value: certain }, ownTickers: [...new Set([...printed, ...known])] };
  const isAnothers = companies.some(({ market, stockCode }) => market === "US" && stockCode === mentioned[0]);
  if (known[0] && isAnothers) {
    const doubt = `mentions the ticker ${mentioned[0]}, but the company list has ${known[0]} for its name`;
    return { ticker: { doubt }, ownTickers: [] };
  }
  if (mentioned[0]) return { ticker: onlyCode(mentioned), ownTickers: [] };
  const value = known[0] ?? (issuerId && codeOfCik(issuerId));
  const doubt = `prints no ticker, and no loaded company list has ${name ? `the name ${name}` : "its name"}`;
  return { ticker: value ? { value } : { doubt }, ownTickers: [] };
}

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
