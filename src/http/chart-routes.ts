import { type Context, Hono } from "hono";
import { fileName } from "../charts/page/file-name.ts";
import { offlinePage } from "../charts/page/offline-page.ts";
import { contentSecurityPolicy } from "../charts/page/policy.ts";
import { readPage } from "../charts/page/stored-page.ts";
import { UUID } from "../charts/storage/ids.ts";
import { type OpenChart, openChart } from "../charts/storage/open-chart.ts";
import { CURRENT_VIEWER, loadViewer } from "../charts/storage/viewers.ts";
import { joinFaults, Refusal } from "../core/refusal.ts";
import type { Env } from "../env.ts";
import { log } from "../log.ts";
import { chartNotice } from "./chart-notice.ts";

const CHART_FILE = new RegExp(`^(${UUID})\\.(html|svg)$`);
const VIEWER_FILE = /^([0-9a-f]{64})\.js$/;
/** Short enough that a newly set CHART_TTL_DAYS soon reaches the caches too. */
const MAX_CACHE_SECONDS = 3600;

type RouteContext = Context<{ Bindings: Env }>;

/** One way to serve a stored chart. */
interface Form {
  /** What the response depends on besides the stored page. */
  version: string;
  respond(c: RouteContext, chart: OpenChart): Promise<Response>;
}

const page: Form = {
  version: "page",
  async respond(c, chart) {
    return c.html(chart.page, 200, { "Content-Security-Policy": contentSecurityPolicy({ script: "'self'" }) });
  },
};

const download: Form = {
  version: "file",
  async respond(c, chart) {
    const viewer = await loadViewer(c.env.CHARTS, chart.viewerHash);
    if (!viewer) throw new Error(`The viewer ${chart.viewerHash} is not in the bucket.`);
    const name = encodeURIComponent(fileName(readPage(chart.page), "html"));
    return c.html(await offlinePage(chart.page, chart.viewerHash, viewer), 200, {
      "Content-Disposition": `attachment; filename="chart.html"; filename*=UTF-8''${name}`,
    });
  },
};

const picture: Form = {
  version: CURRENT_VIEWER.hash.slice(0, 16),
  async respond(c, chart) {
    // No other route pays for loading ECharts.
    const { drawPicture } = await import("../charts/picture/draw-picture.ts");
    return c.body(drawPicture(readPage(chart.page)).svg, 200, {
      "Content-Type": "image/svg+xml; charset=utf-8",
      "Content-Security-Policy": contentSecurityPolicy({ style: "'unsafe-inline'" }),
    });
  },
};

async function serveChart(c: RouteContext): Promise<Response> {
  const [, uuid, extension] = CHART_FILE.exec(c.req.param("file") ?? "") ?? [];
  const chart = uuid ? await openChart(c.env, uuid, c.req.query("sig")) : "missing";
  if (typeof chart === "string") return chartNotice(c, chart);

  const wantsFile = c.req.query("download") !== undefined;
  const form = extension === "svg" ? picture : wantsFile ? download : page;
  const etag = `"${chart.etag}-${form.version}"`;
  const response = c.req.header("If-None-Match")?.includes(etag) ? c.body(null, 304) : await form.respond(c, chart);
  const seconds = Math.max(0, Math.min(MAX_CACHE_SECONDS, Math.floor((chart.expiry - Date.now()) / 1000)));
  response.headers.set("ETag", etag);
  response.headers.set("Cache-Control", `${chart.signed ? "private" : "public"}, max-age=${seconds}, must-revalidate`);
  return response;
}

/** Chart links need no sign-in: the link itself is the key. */
export const chartRoutes = new Hono<{ Bindings: Env }>()
  .use("/charts/*", async (c, next) => {
    await next();
    c.header("X-Content-Type-Options", "nosniff");
    c.header("X-Robots-Tag", "noindex");
    c.header("Referrer-Policy", "no-referrer");
    // The inline viewer fetches a large chart from an origin that only its host knows.
    c.header("Access-Control-Allow-Origin", "*");
  })
  .get("/charts/viewer/:file", async (c) => {
    const hash = VIEWER_FILE.exec(c.req.param("file"))?.[1];
    const code = hash && (await loadViewer(c.env.CHARTS, hash));
    if (!code) return chartNotice(c, "missing");
    return c.body(code, 200, {
      "Content-Type": "text/javascript; charset=utf-8",
      "Cache-Control": "public, max-age=31536000, immutable",
    });
  })
  .get("/charts/:file{.*}", serveChart)
  .onError((error, c) => {
    log("chart_link_failed", { cause: String(error) });
    const fault = error instanceof Refusal ? joinFaults(error.faults) : undefined;
    return chartNotice(c, "failed", fault && `${fault.error} ${fault.suggestion}`);
  });
