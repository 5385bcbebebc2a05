import type { Page } from "../../../core/page.ts";
import { flatten } from "../text.ts";

/** The cover of an SEC form. */
export interface Cover {
  index: number;
  /** Without "/A". */
  form: string;
  amended: boolean;
  /** The cover's lines, with those of the page after it. */
  lines: string[];
  /** The values of an XBRL tag about the filing itself, by its name without `dei:`. */
  tagged(name: string): string[];
}

const COMMISSION = /securities (?:and|&) exchange commission/i;
const FORM = /(?:^|\t|20549 )form[ \n\t]?(\d{1,2} ?[-–‑] ?[A-Z]{1,3}(?:405)?|[SF]-\d)( ?\/ ?A)?(?=$|\t| \(| [☐☒☑[])/im;
const COVER_WORDS = /exact name|commission file|pursuant to/i;

export function findCover(pages: Page[]): Cover | undefined {
  const facts = pages.flatMap((page) => page.facts ?? []);
  const tagged = (name: string): string[] =>
    facts.filter((fact) => fact.name === `dei:${name}`).map((fact) => String(fact.value));
  const isCover = (page: Page): boolean =>
    FORM.test(page.text) && COMMISSION.test(flatten([page])) && COVER_WORDS.test(page.text);
  const index = Math.max(0, pages.findIndex(isCover));
  const page = pages[index];
  const printed = page && isCover(page) ? FORM.exec(page.text)?.slice(1).join("") : undefined;
  const type = (tagged("DocumentType")[0] ?? printed)?.toUpperCase().replaceAll(" ", "").replace(/[–‑]/, "-");
  if (!type) return undefined;
  return {
    index,
    form: type.replace("/A", ""),
    amended:
      /\/ ?A/i.test(`${type} ${printed}`) ||
      tagged("AmendmentFlag")[0] === "true" ||
      /^\(?amendment no/im.test(page?.text ?? ""),
    lines: pages.slice(index, index + 2).flatMap(({ text }) => text.split("\n")),
    tagged,
  };
}

const NAME_CAPTION = /\(?exact names? of (?:each )?(?:the )?registrants?/i;
const LEGAL_ENDING = /^[A-Z\d][^\t:]{1,70}[ ,](?:inc|corp|corporation|company|co|plc|ltd|limited|l\.?p|n\.v)\.?$/i;

/** The name above "(Exact name of registrant...)", or else the first line that is a company's name. */
export function registrantOf({ lines, tagged }: Cover): string | undefined {
  const words = lines.filter((line) => /\p{L}/u.test(line));
  const at = words.findIndex((line) => NAME_CAPTION.test(line));
  const beside = words[at]?.split(NAME_CAPTION)[0]?.trim();
  const printed = at < 0 ? words.slice(0, 20).find((line) => LEGAL_ENDING.test(line)) : beside || words[at - 1];
  // Where the name is a logo, the line above the caption is another part of the form.
  const isName = printed && !/\t|commission|transition|period|file n/i.test(printed);
  return tagged("EntityRegistrantName")[0] ?? (isName ? printed.replace(/ \.$/, ".") : undefined);
}
