import type { z } from "zod";
import { refuse } from "../core/refusal.ts";
import { parseCompanyList } from "./lists/company-list.ts";
import { BadReply, type Query, type Service } from "./service.ts";
import type { CompanyListSource, Part } from "./source.ts";

const isMarkup = (bytes: Buffer): boolean => /^\s*</.test(bytes.toString("utf8", 0, 200));

function wrongKind(bytes: Buffer, expected: string): BadReply {
  return new BadReply(`sent ${isMarkup(bytes) ? "an HTML error page" : "something else"} in place of ${expected}`);
}

export function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString().trim());
  } catch {
    throw wrongKind(bytes, "JSON");
  }
}

/** A reply of another shape is refused: most of these services are undocumented, and may change. */
export function checkShape<T>(service: string, schema: z.ZodType<T>, reply: unknown): T {
  const result = schema.safeParse(reply);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join(".") || "the top level";
  return refuse(
    `${service} answered in a form that Folio does not know (at ${field}).`,
    "Look for a newer Folio; meanwhile download the reports yourself and load them as files.",
  );
}

export function readPdf(bytes: Buffer): Part {
  if (!bytes.subarray(0, 1024).includes("%PDF-")) throw wrongKind(bytes, "a PDF");
  return { extension: ".pdf", bytes };
}

export function readListBytes(bytes: Buffer): Buffer {
  if (isMarkup(bytes)) throw wrongKind(bytes, "the list");
  return bytes;
}

/** A company list that is one file, read as if the user had downloaded it. */
export function listAt(name: string, service: Service, url: string, query?: Query): CompanyListSource {
  return {
    name,
    download: async () => parseCompanyList({ name, bytes: await service.get(url, readListBytes, query) }),
  };
}
