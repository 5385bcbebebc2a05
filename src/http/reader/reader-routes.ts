import { type Context, Hono } from "hono";
import readerHash from "../../../dist/reader-hash.txt";
import type { Env } from "../../env.ts";
import { type FoundDocument, findDocument } from "../../library/documents.ts";
import { retryIfCopyChanged } from "../../library/lookup-error.ts";
import { linkedDocumentId, linkOpens } from "../../library/reader-links.ts";
import { readSetting } from "../../settings.ts";
import { type Notice, noticePage } from "../notice-page.ts";
import { serveRedline } from "../redline/serve-redline.ts";
import { NOTICES, noSuchPage } from "./notices.ts";
import { openPage } from "./open-page.ts";
import { serveFiling, serveOriginal } from "./originals.ts";
import { readQuery } from "./place.ts";
import { readerPage } from "./reader-page.ts";

type RouteContext = Context<{ Bindings: Env }>;

/** The hash in the address lets browsers keep a release's files for good. */
const FILES_URL = `/reader-files/${readerHash}/`;
/** pdf.js decodes some pictures in WebAssembly, and hands a PDF's fonts to the browser as data. */
const PAGE_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data: blob:; " +
  "font-src 'self' data:; connect-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'self'";

/** The one way from a link to a document, so that no form of it gets round the code, the signature or the setting. */
async function openLink(c: RouteContext): Promise<FoundDocument | Notice> {
  if (!readSetting(c.env, "SOURCE_LINKS")) return NOTICES.turnedOff;
  const token = c.req.param("token") ?? "";
  const id = linkedDocumentId(token);
  const found = id && (await findDocument(c.env, id));
  if (!found) return NOTICES.missing;
  return linkOpens(found.document, token, c.req.query("sig")) ? found : NOTICES.altered;
}

async function servePage(c: RouteContext): Promise<Response> {
  const found = await openLink(c);
  if ("status" in found) return noticePage(c, found);
  const query = readQuery(new URL(c.req.url).searchParams);
  if (!query) return noticePage(c, NOTICES.altered);
  if (query.page > found.document.pageCount) return noticePage(c, noSuchPage(found.document.pageCount));
  const prefersChinese = /^zh\b/i.test(c.req.header("Accept-Language") ?? "");
  const page = await openPage(c.env, { ...found, path: c.req.path, query, prefersChinese });
  return c.html(readerPage({ ...page, filesUrl: FILES_URL }), 200, {
    "Content-Security-Policy": PAGE_POLICY,
    "Cache-Control": "private, no-cache",
  });
}

async function serveFile(c: RouteContext): Promise<Response> {
  const found = await openLink(c);
  if ("status" in found) return noticePage(c, found);
  const original = found.document.originals?.[Number(c.req.param("number")) - 1];
  const isFiling = c.req.param("form") === "filing";
  const file =
    original && (await (isFiling ? serveFiling(c.env, original) : serveOriginal(c.env, c.req.raw, original)));
  return file ?? noticePage(c, NOTICES.noOriginal);
}

/** The reader's own script and style sheet, and pdf.js with its character maps and fonts. */
async function serveReaderFile(c: RouteContext): Promise<Response> {
  const file = await c.env.ASSETS.fetch(new URL(`/reader/${c.req.param("path")}`, c.req.url));
  const response = new Response(file.body, file);
  // A page that was opened before a new release still gets its files, but must not keep them.
  const isCurrent = file.ok && c.req.param("hash") === readerHash;
  response.headers.set("Cache-Control", isCurrent ? "public, max-age=31536000, immutable" : "no-store");
  return response;
}

/** Reader links need no sign-in: the link itself is the key. Nothing here logs, since a log line carries its address. */
export const readerRoutes = new Hono<{ Bindings: Env }>()
  .use("/read/*", async (c, next) => {
    await next();
    c.header("X-Content-Type-Options", "nosniff");
    c.header("X-Robots-Tag", "noindex, nofollow");
    c.header("Referrer-Policy", "no-referrer");
  })
  .get("/read/:token", (c) => retryIfCopyChanged(() => servePage(c)))
  .get("/read/:token/:form{(?:original|filing)}/:number{\\d+}", serveFile)
  .get("/read/:token/changes", (c) => retryIfCopyChanged(() => serveRedline(c)))
  .get("/read/*", (c) => noticePage(c, NOTICES.missing))
  .get("/reader-files/:hash/:path{[\\w-]+(?:/[\\w-]+)?\\.\\w+}", serveReaderFile)
  .onError((_, c) => noticePage(c, NOTICES.failed));
