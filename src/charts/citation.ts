import type { Source } from "./model.ts";

export interface CitedPage extends Omit<Source, "label"> {
  labels: string[];
}

/** Sources by page, since the inputs of a computed figure are mostly printed on the same one. */
export function citedPages(sources: Source[]): CitedPage[] {
  const pages = new Map<string, CitedPage>();
  for (const { label, ...place } of sources) {
    const key = `${place.report} ${place.page}`;
    pages.set(key, { ...place, labels: [...(pages.get(key)?.labels ?? []), label].filter(Boolean) });
  }
  return [...pages.values()];
}
