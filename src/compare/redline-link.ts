// A redline link is a reader link to a made-up document, whose key is made of both reports' keys and the section.
// So it needs nothing stored, opens that comparison alone, and is signed and turned off as reader links are.
import type { Env } from "../env.ts";
import { type LinkedDocument, readerUrl } from "../library/reader-links.ts";

export function redlineKey(from: LinkedDocument, to: LinkedDocument, section: string): LinkedDocument {
  return { id: to.id, linkKey: `${from.linkKey} ${to.linkKey} ${section}` };
}

export function redlineUrl(
  context: { env: Env; origin: string },
  from: LinkedDocument,
  to: LinkedDocument,
  section: string,
): string | undefined {
  const link = readerUrl(context, redlineKey(from, to, section));
  if (!link) return undefined;
  const url = new URL(link);
  url.pathname += "/changes";
  url.searchParams.set("from", from.id);
  url.searchParams.set("section", section);
  return url.href;
}
