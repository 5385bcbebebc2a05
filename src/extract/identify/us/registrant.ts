import type { Company } from "../../../core/company.ts";
import type { Fact } from "../../../core/page.ts";
import { companiesNamed } from "../known-companies.ts";
import type { Cover } from "./cover.ts";

export interface Registrant {
  name?: string;
  issuerId?: string;
}

/** "(Exact name of registrant as specified in its charter)", and its like on a 6-K and a proxy statement. */
const NAME_CAPTION =
  /\(?exact names? of (?:each )?(?:the )?registrants?|\((?:name of registrant|translation of registrant)/i;
/** "Example Holdings, Inc." */
const LEGAL_NAME =
  /^[A-Z\d][^\t:]{1,70}[ ,](?:inc|corp|corporation|company|co|plc|ltd|limited|l\.?p|llc|n\.v|trust|partnership)\.?$/i;
/** Where the name is a logo, the line above the caption is another part of the form. */
const PART_OF_FORM = /\t|commission|transition|period|file n/i;
const PARTNERSHIP = /\b(?:l\.?p|l\.?l\.?c|partnership)\.?$/i;
const LINES_WITHOUT_CAPTION = 20;

/** The names above each caption, or else the first line that is a company's name. */
function printedNames({ lines }: Cover): string[] {
  const words = lines.filter((line) => /\p{L}/u.test(line)).map((line) => line.replace(/ \.$/, "."));
  const names = words.flatMap((line, at) => {
    if (!NAME_CAPTION.test(line)) return [];
    const beside = line.split(NAME_CAPTION)[0]?.trim();
    if (beside) return [beside];
    const firstOfRun = words.slice(0, at - 1).findLastIndex((above) => !LEGAL_NAME.test(above)) + 1;
    return words.slice(firstOfRun, at);
  });
  const found =
    names.length > 0 ? names : words.slice(0, LINES_WITHOUT_CAPTION).filter((line) => LEGAL_NAME.test(line));
  return found.filter((name) => !PART_OF_FORM.test(name) && !name.startsWith("("));
}

/** A joint filing tags each further registrant's name and number with a dimension of its own. */
function taggedRegistrants({ facts }: Cover): Registrant[] {
  const entityOf = ({ dimensions = [] }: Fact): string => dimensions.join();
  return [...new Set(facts.map(entityOf))].sort().flatMap((entity) => {
    const tagValue = (tag: string): string | undefined =>
      facts.find((fact) => fact.name === `dei:${tag}` && entityOf(fact) === entity)?.value.toString();
    const [name, cik] = [tagValue("EntityRegistrantName"), Number(tagValue("EntityCentralIndexKey"))];
    return name || cik ? [{ name, issuerId: cik ? `cik:${cik}` : undefined }] : [];
  });
}

/** Whose filing it is. Of a joint filing's registrants, such as a REIT and its partnership, that is the listed one. */
export function registrantOf(cover: Cover, companies: Company[]): Registrant {
  const tagged = taggedRegistrants(cover);
  const printed = printedNames(cover).map((name) => ({ name, issuerId: tagged[0]?.issuerId }));
  const registrants = tagged.some(({ name }) => name) ? tagged : printed;
  if (registrants.length <= 1) return registrants[0] ?? tagged[0] ?? {};
  const isListed = ({ name, issuerId }: Registrant): boolean =>
    registrants === tagged && issuerId
      ? companies.some((company) => company.issuerId === issuerId && !company.seenOn)
      : companiesNamed(companies, name, "US").some((company) => !company.seenOn);
  const corporationsFirst = registrants.toSorted(
    (a, b) => Number(PARTNERSHIP.test(a.name ?? "")) - Number(PARTNERSHIP.test(b.name ?? "")),
  );
  return corporationsFirst.find(isListed) ?? corporationsFirst[0] ?? {};
}
