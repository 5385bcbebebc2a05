import type { Company } from "../core/company.ts";
import { withoutLegalSuffix } from "../core/company-names.ts";
import { fold } from "../core/fold.ts";

/** A name reduced to its folded letters and digits: `万  科Ａ` is `万科a`, and "Johnson & Johnson" `johnsonjohnson`. */
export function nameKey(name: string): string {
  return fold(name).replace(/\band\b|^the\b|[^\p{L}\p{N}]/gu, "");
}

export function companyKeys({ names, stockCode }: Pick<Company, "names" | "stockCode">): string[] {
  const spellings = names.flatMap(({ name }) => [withoutLegalSuffix(name), name]);
  return [...new Set([stockCode, ...spellings].map(nameKey))].filter((key) => key !== "");
}

/** Spaces round each Chinese character make even one of them the three characters that a trigram index needs. */
export function indexedForm(key: string): string {
  return key.replace(/\p{sc=Han}/gu, " $& ");
}

export function searchKeysColumn(company: Company): string {
  return `|${companyKeys(company).map(indexedForm).join("|")}|`;
}
