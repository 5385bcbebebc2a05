import type { Fact, Page } from "../../../core/page.ts";
import { tidy } from "../line.ts";
import { type Definitions, localName } from "./xbrl-definitions.ts";

/** An `ix:nonFraction` or `ix:nonNumeric` element, whose context may be defined further on. */
export interface Tag {
  numeric: boolean;
  attributes: Record<string, string>;
  text: string;
}

/** Every number, and of the texts only those about the filing itself: the others tag whole notes. */
export function startTag(element: string, attributes: Record<string, string>): Tag | undefined {
  const numeric = element === "ix:nonfraction";
  const wanted = numeric || (element === "ix:nonnumeric" && attributes.name?.startsWith("dei:"));
  // An attribute's value is a slice of the file's text, and only a copy lets that text be freed.
  return wanted ? { numeric, attributes: structuredClone(attributes), text: "" } : undefined;
}

/** Holds a report's tags until all its files are read, since any one of them may define the contexts of all. */
export class FactCollector {
  readonly definitions: Definitions = { contexts: new Map(), units: new Map() };
  private readonly found: { tag: Tag; page?: Page; line?: number }[] = [];

  addPrinted(tag: Tag, page: Page, line: number): void {
    this.found.push({ tag, page, line });
  }

  /** Of the hidden facts, only those about the filing itself are of use: the others have no row to cite. */
  addHidden(tag: Tag): void {
    if (tag.attributes.name?.startsWith("dei:")) this.found.push({ tag });
  }

  attach(firstPage: Page): void {
    for (const { tag, page = firstPage, line } of this.found) {
      const fact = toFact(tag, this.definitions);
      if (!fact) continue;
      page.facts ??= [];
      page.facts.push(line === undefined ? fact : { ...fact, line });
    }
  }
}

const MAX_TEXT_CHARACTERS = 300;

/** Undefined for a nil fact, and for one whose value or context cannot be read: a guess would be worse. */
function toFact({ numeric, attributes, text }: Tag, { contexts, units }: Definitions): Fact | undefined {
  const context = contexts.get(attributes.contextref ?? "");
  const format = localName(attributes.format ?? "").replaceAll("-", "");
  const value = numeric ? numberOf(tidy(text), format, attributes) : textOf(tidy(text), format);
  if (!attributes.name || value === undefined || attributes["xsi:nil"] === "true" || (numeric && !context)) {
    return undefined;
  }
  const unit = units.get(attributes.unitref ?? "");
  return { name: attributes.name, value, ...(unit && { unit }), ...context };
}

function textOf(text: string, format: string): string {
  if (/^(fixed|boolean)(true|false)$/.test(format)) return format.endsWith("true") ? "true" : "false";
  if (format === "boolballotbox") return String(/[☑☒]/.test(text));
  return text.slice(0, MAX_TEXT_CHARACTERS).toWellFormed();
}

const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

function digitsOf(text: string, format: string): string | undefined {
  if (/^(fixedzero|zerodash|numdash)$/.test(format)) return "0";
  if (/^(numdotdecimal(in|apos)?|numcommadot|numspacedot)$/.test(format)) return text.replace(/[, '’]/g, "");
  if (/^(numcommadecimal(apos)?|numdotcomma|numspacecomma|numcomma)$/.test(format)) {
    return text.replace(/[. '’]/g, "").replace(",", ".");
  }
  if (format !== "numwordsen") return format === "" ? text : undefined;
  const index = NUMBER_WORDS.indexOf(text.toLowerCase().replace(/^(no|none|nil)$/, "zero"));
  return index < 0 ? undefined : String(index);
}

function numberOf(text: string, format: string, { scale, sign }: Record<string, string>): number | undefined {
  const digits = digitsOf(text, format);
  if (!digits) return undefined;
  // Scaled in decimal, because 1.1 * 1e9 is not 1,100,000,000 in floating point.
  const value = Number(`${digits}e${scale || 0}`);
  if (!Number.isFinite(value)) return undefined;
  return sign === "-" && value !== 0 ? -value : value;
}
