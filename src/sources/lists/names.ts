import { pinyin } from "pinyin-pro";
import type { CompanyName } from "../../core/company.ts";

const HAN = /\p{Script=Han}/u;

/** An exchange pads `万  科Ａ` to a fixed width, and marks a first day or a dividend with a passing prefix. */
export function tradingName(name: string | undefined): string | undefined {
  if (!name || !HAN.test(name)) return name;
  return name
    .normalize("NFKC")
    .replace(/\s+/g, "")
    .replace(/^(XD|XR|DR|N|C)(?=\p{Script=Han})/u, "");
}

/** The SEC adds a state or a note to tell registrants apart: `EXAMPLE CORP /DE/`, `EXAMPLE CORP /NEW`. */
export function registrantName(name: string | undefined): string | undefined {
  return name?.replace(/(\s*[/\\]\s*([A-Z]{2,3}|Cayman)\s*[/\\]?|\s*[/\\])$/i, "");
}

function initialsOf(name: string): string {
  const letters = pinyin(name.normalize("NFKC"), { pattern: "first", toneType: "none", separator: "" });
  return letters.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** The names that are there, each once. A Chinese short name brings its pinyin initials unless the list has them. */
export function companyNames(byKind: Partial<Record<CompanyName["kind"], (string | undefined)[]>>): CompanyName[] {
  const spoken = [...(byKind.given ?? []), ...(byKind.short ?? [])].filter((name) => name && HAN.test(name));
  const listed = byKind.initials?.filter(Boolean).map((initials) => initials?.toLowerCase()) ?? [];
  const initials = listed.length > 0 ? listed : spoken.map((name) => initialsOf(name ?? ""));
  return Object.entries({ ...byKind, initials }).flatMap(([kind, names]) =>
    [...new Set(names.map((name) => name?.replace(/\s+/g, " ").trim()))].flatMap((name) =>
      name ? [{ name, kind: kind as CompanyName["kind"] }] : [],
    ),
  );
}
