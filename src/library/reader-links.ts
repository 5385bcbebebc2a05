import { createHmac } from "node:crypto";
import { sha256 } from "@noble/hashes/sha2";
import { toHex } from "../core/digest.ts";
import type { Env } from "../env.ts";
import { readSetting } from "../settings.ts";

/** What a link is made from. Export and import carry both, so a link outlives a move to another server. */
export interface LinkedDocument {
  id: string;
  linkKey: string;
}

/** 96 bits cannot be guessed over a network, and every further character is repeated in a model's context. */
const CODE_BYTES = 12;
const ID_PREFIX = "doc_";
/** The 12 digits of the document's id, then the code that opens it. */
const TOKEN = /^([0-9a-f]{12})([0-9a-f]{24})$/;

/** A signed link has a code of its own, so that cutting off its signature does not leave an unsigned link. */
function codeFor({ linkKey }: LinkedDocument, purpose: "unsigned" | "signed" | "signature"): string {
  return createHmac("sha256", linkKey)
    .update(purpose)
    .digest("hex")
    .slice(0, 2 * CODE_BYTES);
}

/** The reader's address for a whole document, or nothing when the server gives out no reader links. */
export function readerUrl({ env, origin }: { env: Env; origin: string }, document: LinkedDocument): string | undefined {
  if (!readSetting(env, "SOURCE_LINKS")) return undefined;
  const start = `${origin}/read/${document.id.slice(ID_PREFIX.length)}`;
  if (!readSetting(env, "LINK_SECRET")) return `${start}${codeFor(document, "unsigned")}`;
  return `${start}${codeFor(document, "signed")}?sig=${codeFor(document, "signature")}`;
}

/** The id of the document that the token in a link's path names. */
export function linkedDocumentId(token: string): string | undefined {
  const digits = TOKEN.exec(token)?.[1];
  return digits && `${ID_PREFIX}${digits}`;
}

/** Compares hashes, so that the time taken says nothing about the code. */
function isSameCode(given: string, expected: string): boolean {
  return toHex(sha256(given)) === toHex(sha256(expected));
}

/** Checks against the document's own key and not against today's secret, so a link outlives a change of secret. */
export function linkOpens(document: LinkedDocument, token: string, signature: string | undefined): boolean {
  const code = TOKEN.exec(token)?.[2] ?? "";
  if (isSameCode(code, codeFor(document, "unsigned"))) return true;
  return isSameCode(code, codeFor(document, "signed")) && isSameCode(signature ?? "", codeFor(document, "signature"));
}
