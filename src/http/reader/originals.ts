import type { Original } from "../../core/document.ts";
import type { Env } from "../../env.ts";
import { readOriginal } from "../../library/originals.ts";

/** `bytes=0-99`, `bytes=100-` or `bytes=-100`. A request for several ranges gets the whole file, as HTTP allows. */
const ONE_RANGE = /^bytes=(?:(\d+)-(\d*)|-(\d+))$/;
/** Short enough that a removed document soon leaves the browser too. */
const CACHE_CONTROL = "private, max-age=3600";

/** The sandbox holds even when the filing is opened outside its frame. */
const FILING_POLICY =
  "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'self'";
/** The policy stops these too, except for the connections that a `<link>` or a frame may open ahead of time. */
const ACTIVE_ELEMENTS = "script, noscript, link, base, iframe, frame, object, embed, audio, video";

export function kindOf({ contentType }: Original): "pdf" | "html" | undefined {
  if (contentType.startsWith("application/pdf")) return "pdf";
  return /^[^;]*html/.test(contentType) ? "html" : undefined;
}

/** Which of a document's originals holds one of its pages, and which page of that file it is. */
export function originalOfPage(originals: Original[], page: number): { index: number; page: number } | undefined {
  let pagesBefore = 0;
  for (const [index, { pageCount }] of originals.entries()) {
    const isLast = index === originals.length - 1;
    if (pageCount === undefined && !isLast) return undefined;
    if (pageCount === undefined || page <= pagesBefore + pageCount) return { index, page: page - pagesBefore };
    pagesBefore += pageCount;
  }
  return undefined;
}

function requestedRange(request: Request, etag: string, size: number): { offset: number; length: number } | undefined {
  const [match, first, last, suffix] = ONE_RANGE.exec(request.headers.get("Range") ?? "") ?? [];
  if (!match || (request.headers.get("If-Range") ?? etag) !== etag) return undefined;
  const offset = suffix ? Math.max(0, size - Number(suffix)) : Number(first);
  return { offset, length: (last ? Math.min(size, Number(last) + 1) : size) - offset };
}

/** The file as it was loaded, streamed whole or by Range. Nothing when the bucket does not have it. */
export async function serveOriginal(env: Env, request: Request, original: Original): Promise<Response | undefined> {
  const { hash, name, size, contentType } = original;
  const etag = `"${hash}"`;
  const range = requestedRange(request, etag, size);
  if (range && range.length <= 0) {
    return new Response(null, { status: 416, headers: { "Content-Range": `bytes */${size}` } });
  }
  const object = await readOriginal(env, hash, range);
  if (!object) return undefined;
  const encodedName = encodeURIComponent(name.toWellFormed()).replace(/['()*]/g, "_");
  const headers = new Headers({
    "Content-Type": contentType,
    "Content-Disposition": `attachment; filename*=UTF-8''${encodedName}`,
    "Content-Security-Policy": "sandbox; default-src 'none'",
    "Accept-Ranges": "bytes",
    "Cache-Control": `${CACHE_CONTROL}, no-transform`,
    ETag: etag,
  });
  if (range) headers.set("Content-Range", `bytes ${range.offset}-${range.offset + range.length - 1}/${size}`);
  return new Response(object.body, { status: range ? 206 : 200, headers });
}

/** Keeps an attribute only when it points within the filing. */
function keepOnly(attribute: string, inside: RegExp): HTMLRewriterElementContentHandlers {
  return {
    element(element) {
      if (!inside.test(element.getAttribute(attribute) ?? "")) element.removeAttribute(attribute);
    },
  };
}

/** An HTML filing for the reader's frame, streamed without anything that runs or that leads outside. */
export async function serveFiling(env: Env, original: Original): Promise<Response | undefined> {
  const object = kindOf(original) === "html" && (await readOriginal(env, original.hash));
  if (!object) return undefined;
  const charset = /charset=([\w-]+)/i.exec(original.contentType)?.[1] ?? "utf-8";
  const body = object.body.pipeThrough(new TextDecoderStream(charset)).pipeThrough(new TextEncoderStream());
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": FILING_POLICY,
    "X-DNS-Prefetch-Control": "off",
    "Cache-Control": CACHE_CONTROL,
  };
  return new HTMLRewriter()
    .on(`${ACTIVE_ELEMENTS}, meta`, { element: (element) => void element.remove() })
    .on("a[href], area[href]", keepOnly("href", /^#/))
    .on("[src]", keepOnly("src", /^data:/))
    .on("[srcset]", keepOnly("srcset", /^$/))
    .transform(new Response(body, { headers }));
}
