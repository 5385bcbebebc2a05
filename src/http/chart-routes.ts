import { type Context, Hono } from "hono";
import { fileName } from "../charts/page/file-name.ts";
import { offlinePage } from "../charts/page/offline-page.ts";
import { contentSecurityPolicy } from "../charts/page/policy.ts";
import { readPage } from "../charts/page/stored-page.ts";
import { pictureOf } from "../charts/picture/stored-picture.ts";
import { UUID } from "../charts/storage/ids.ts";
import { type OpenChart, openChart } from "../charts/storage/open-chart.ts";
import { CURRENT_VIEWER, loadViewer } from "../charts/storage/viewers.ts";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { CHART_NOTICES, failurePage, keepLinkPrivate } from "./link-notices.ts";
import { noticePage } from "./notice-page.ts";

const CHART_FILE = new RegExp(`^(${UUID})\\.(html|svg)$`);
const VIEWER_FILE = /^([0-9a-f]{64})\.js$/;
/** Short enough that a newly set CHART_TTL_DAYS soon reaches the caches too. */
const MAX_CACHE_SECONDS = 3600;

type RouteContext = Context<{ Bindings: Env }>;

/** One way to serve a stored chart. */
interface Form {
  /** What the response depends on besides the stored page. */
  version: string;
  respond(c: RouteContext, chart: OpenChart, uuid: string): Promise<Response>;
}

const page: Form = {
  version: "page",
  async respond(c, chart) {
    return c.html(await chart.page(), 200, { "Content-Security-Policy": contentSecurityPolicy({ script: "'self'" }) });
  },
};

const download: Form = {
  version: "file",
  async respond(c, chart) {
    const { viewer: hash = "" } = chart.metadata;
    const [stored, viewer] = await Promise.all([chart.page(), loadViewer(c.env.CHARTS, hash)]);
    if (!viewer) throw new Error(`The viewer ${hash} is not in the bucket.`);
    const name = encodeURIComponent(fileName(readPage(stored), "html"));
    return c.html(await offlinePage(stored, hash, viewer), 200, {
      "Content-Disposition": `attachment; filename="chart.html"; filename*=UTF-8''${name}`,
    });
  },
};

const picture: Form = {
  version: CURRENT_VIEWER.hash.slice(0, 16),
  async respond(c, chart, uuid) {
    const gzipped = await pictureOf(c.env.CHARTS, uuid, chart);
    const headers = {
      "Content-Type": "image/svg+xml; charset=utf-8",
      "Content-Security-Policy": contentSecurityPolicy({ style: "'unsafe-inline'" }),
      Vary: "Accept-Encoding",
    };
    return c.req.header("Accept-Encoding")?.includes("gzip")
      ? new Response(gzipped, { headers: { ...headers, "Content-Encoding": "gzip" }, encodeBody: "manual" })
      : new Response(gzipped.pipeThrough(new DecompressionStream("gzip")), { headers });
  },
};

async function serveChart(c: RouteContext): Promise<Response> {
  const [, uuid = "", extension] = CHART_FILE.exec(c.req.param("file") ?? "") ?? [];
  const chart = uuid ? await openChart(c.env, uuid, c.req.query("sig")) : "missing";
  if (typeof chart === "string") return noticePage(c, CHART_NOTICES[chart]);

  const wantsFile = c.req.query("download") !== undefined;
  const form = extension === "svg" ? picture : wantsFile ? download : page;
  const etag = `"${chart.etag}-${form.version}"`;
  const response = c.req.header("If-None-Match")?.includes(etag)
    ? c.body(null, 304)
    : await form.respond(c, chart, uuid);
  const seconds = Math.max(0, Math.min(MAX_CACHE_SECONDS, Math.floor((chart.expiry - Date.now()) / 1000)));
  response.headers.set("ETag", etag);
  response.headers.set(
    "Cache-Control",
    `${chart.metadata.signatureHash ? "private" : "public"}, max-age=${seconds}, must-revalidate`,
  );
  return response;
}

/** Chart links need no sign-in: the link itself is the key. */
export const chartRoutes = new Hono<{ Bindings: Env }>()
  .use("/charts/*", keepLinkPrivate, async (c, next) => {
    await next();
    // The inline viewer fetches a large chart from an origin that only its host knows.
    c.header("Access-Control-Allow-Origin", "*");
  })
  .get("/charts/viewer/:file", async (c) => {
    const hash = VIEWER_FILE.exec(c.req.param("file"))?.[1];
    const code = hash && (await loadViewer(c.env.CHARTS, hash));
    if (!code) return noticePage(c, CHART_NOTICES.missing);
    return c.body(code, 200, {
      "Content-Type": "text/javascript; charset=utf-8",
      "Cache-Control": "public, max-age=31536000, immutable",
    });
  })
  .get("/charts/:file{.*}", serveChart)
  // A link that was retyped, such as /chart/… or /Charts/…, gets the same page as any other that does not open.
  .get("/:folder{[Cc][Hh][Aa][Rr][Tt][Ss]?}/*", (c) => noticePage(c, CHART_NOTICES.missing))
  .onError((error, c) => {
    log("chart_link_failed", { cause: String(error) });
    return failurePage(c, CHART_NOTICES, error);
  });
