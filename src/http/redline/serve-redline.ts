import type { Context } from "hono";
import { contentSecurityPolicy } from "../../charts/page/policy.ts";
import { compareChapters } from "../../compare/compare-chapters.ts";
import { redlineKey } from "../../compare/redline-link.ts";
import { displayName } from "../../core/company-names.ts";
import { hashSource } from "../../core/digest.ts";
import { hasChinese } from "../../core/fold.ts";
import type { Env } from "../../env.ts";
import { findDocument } from "../../library/documents.ts";
import { linkedDocumentId, linkOpens, readerUrl } from "../../library/reader-links.ts";
import { readSetting } from "../../settings.ts";
import { noticePage } from "../notice-page.ts";
import { NOTICES } from "../reader/notices.ts";
import { REDLINE_STYLE, redlinePage } from "./redline-page.ts";

export async function serveRedline(c: Context<{ Bindings: Env }>): Promise<Response> {
  if (!readSetting(c.env, "SOURCE_LINKS")) return noticePage(c, NOTICES.turnedOff);
  const token = c.req.param("token") ?? "";
  const { from: fromId = "", section = "", sig } = c.req.query();
  const [from, to] = await Promise.all([
    findDocument(c.env, fromId),
    findDocument(c.env, linkedDocumentId(token) ?? ""),
  ]);
  if (!from || !to) return noticePage(c, NOTICES.missing);
  if (!linkOpens(redlineKey(from.document, to.document, section), token, sig)) return noticePage(c, NOTICES.altered);

  const comparison = await compareChapters(c.env, from, to, section);
  if ("problem" in comparison) return noticePage(c, NOTICES.missing);
  const language = hasChinese(comparison.to.title) ? "zh" : "en";
  const company = displayName(to.company, language === "zh" ? "chinese" : "latin");
  const context = { env: c.env, origin: new URL(c.req.url).origin };
  const links = { from: readerUrl(context, from.document) as string, to: readerUrl(context, to.document) as string };
  return c.html(redlinePage(comparison, { company, language, links }), 200, {
    "Content-Security-Policy": contentSecurityPolicy({ style: await hashSource(REDLINE_STYLE) }),
    "Cache-Control": "private, no-cache",
  });
}
