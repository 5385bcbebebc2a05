import type { Fact, Page } from "../../../core/page.ts";
import { flatten } from "../text.ts";

/** The cover of an SEC form. */
export interface Cover {
  index: number;
  /** Without "/A". */
  form: string;
  amended: boolean;
  /** The cover's lines, with those of the page after it. */
  lines: string[];
  /** The XBRL tags about the filing itself. */
  facts: Fact[];
  /** The values of an XBRL tag about the filing itself, by its name without `dei:`. */
  tagged(name: string): string[];
}

const COMMISSION = /securities (?:and|&) exchange commission/i;
/** 10-K, 20-F, 10-K405, S-1, the notice of late filing 12b-25, and a proxy statement's 14A. */
const FORM_NUMBER = "12b-25|14A|\\d{1,2} ?[-–‑] ?[A-Z]{1,3}(?:405)?|[SF]-\\d";
/** "FORM 10-K/A" in a cell of its own, or after the Commission's postcode. In a sentence it is another filing's. */
const FORM = new RegExp(
  `(?:^|\\t|20549 )(?:form|schedule)[ \\n\\t]?(${FORM_NUMBER})( ?/ ?A)?(?=$|\\t| \\(| [☐☒☑[]| information)`,
  "im",
);
const COVER_WORDS = /exact name|commission file|pursuant to|notification of late/i;

export function findCover(pages: Page[]): Cover | undefined {
  const facts = pages.flatMap((page) => page.facts ?? []).filter(({ name }) => name.startsWith("dei:"));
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
    facts,
    tagged,
  };
}
