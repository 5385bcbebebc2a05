import type { z } from "zod";
import { refuse } from "../core/refusal.ts";
import { parseCompanyList } from "./lists/company-list.ts";
import { BadReply, type Query, type Service } from "./service.ts";
import type { CompanyListSource, Part } from "./source.ts";

export const utf8 = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

const isMarkup = (start: string): boolean => /^\s*</.test(start);

function wrongKind(start: string, expected: string): BadReply {
  return new BadReply(`sent ${isMarkup(start) ? "an HTML error page" : "something else"} in place of ${expected}`);
}

/** A reply of another shape is refused: most of these services are undocumented, and may change. */
export function readJson<T>(service: string, schema: z.ZodType<T>, text: string): T {
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch {
    throw wrongKind(text, "JSON");
  }
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".") || "the top level";
  return refuse(
    `${service} answered in a form that Folio does not know (at ${field}).`,
    "Look for a newer Folio; meanwhile download the reports yourself and load them as files.",
  );
}

export function readPdf(bytes: Uint8Array): Part {
  const start = utf8(bytes.subarray(0, 1024));
  if (!start.includes("%PDF-")) throw wrongKind(start, "a PDF");
  return { extension: ".pdf", bytes };
}

export function readListBytes(bytes: Uint8Array): Uint8Array {
  const start = utf8(bytes.subarray(0, 200));
  if (isMarkup(start)) throw wrongKind(start, "the list");
  return bytes;
}

/** A company list that is one file, read as if the user had downloaded it. */
export function listAt(name: string, service: Service, url: string, query?: Query): CompanyListSource {
  return {
    name,
    download: async () => parseCompanyList({ name, bytes: await service.get(url, readListBytes, query) }),
  };
}
