import { createScheduledController } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { createHash } from "node:crypto";
import { afterEach, describe, expect, it, vi } from "vitest";
import worker from "../../../dist/test-worker/index.js";
import { WEATHER } from "../../support/charts.ts";
import { call, failure, rpc, send } from "../../support/worker.ts";

const DAY = 86_400_000;

async function draw(settings = {}) {
  const [link, details] = await call("createBarLineChart", WEATHER, { settings });
  return { link, key: new URL(link).pathname.slice(1), ...JSON.parse(details) };
}

const statusOf = async (link, settings) => (await send(link, {}, settings)).status;
const skip = (days) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + days * DAY });
const cleanUp = (settings = {}) => worker.scheduled(createScheduledController(), { ...env, ...settings }, {});
const download = (link) => `${link}${link.includes("?") ? "&" : "?"}download`;

/** The bucket, with some methods replaced. */
function bucketWith(methods) {
  return new Proxy(env.CHARTS, { get: (bucket, name) => methods[name] ?? bucket[name].bind(bucket) });
}

afterEach(() => vi.useRealTimers());

describe("a chart's link", () => {
  it("serves a page of under 10 KB from R2, under a strict policy", async () => {
    const { link, key } = await draw();
    expect(link).toMatch(/^http:\/\/localhost:8787\/charts\/[0-9a-f-]{36}\.html$/);
    const stored = await env.CHARTS.get(key);
    expect(stored.size).toBeLessThan(10_000);
    const response = await send(link);
    expect(await response.text()).toBe(await stored.text());
    expect(response.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(response.headers.get("content-security-policy")).not.toContain("unsafe");
  });

  it("costs one write and no read", async () => {
    const [put, head, get] = ["put", "head", "get"].map((name) => vi.fn((...args) => env.CHARTS[name](...args)));
    const settings = { CHARTS: bucketWith({ put, head, get }) };
    await draw(settings);
    vi.clearAllMocks();
    await draw(settings);
    expect([put, head, get].map((method) => method.mock.calls.length)).toEqual([1, 0, 0]);
  });

  it("answers 304 to its ETag, which differs for each form", async () => {
    const { link, image_url } = await draw();
    const etags = new Set();
    for (const address of [link, download(link), image_url]) {
      const etag = (await send(address)).headers.get("etag");
      etags.add(etag);
      expect((await send(address, { headers: { "if-none-match": `W/${etag}` } })).status).toBe(304);
    }
    expect(etags.size).toBe(3);
  });

  it("gives a still picture with the title and the labels", async () => {
    const response = await send((await draw()).image_url);
    expect(response.headers.get("content-type")).toContain("image/svg+xml");
    const svg = await response.text();
    for (const text of [WEATHER.title, "七月", "降水量 (°C)"]) expect(svg).toContain(text);
  });

  it.each(["/charts/00000000-0000-4000-8000-000000000000.html", "/charts/cut-off", "/charts/a/b.svg"])(
    "explains that %s is missing, in the reader's language",
    async (path) => {
      const response = await send(path);
      expect([response.status, response.headers.get("cache-control")]).toEqual([404, "no-store"]);
      expect(await response.text()).toContain("There is no chart here");
      expect(await (await send(path, { headers: { "accept-language": "zh-TW,en;q=0.5" } })).text()).toContain("找不到");
    },
  );

  it("is built on PUBLIC_BASE_URL", async () => {
    const { link, image_url } = await draw({ PUBLIC_BASE_URL: "https://charts.example.com/" });
    for (const address of [link, image_url]) expect(address).toMatch(/^https:\/\/charts\.example\.com\/charts\//);
  });

  it.each(["charts.example.com", "ftp://example.com", "https://example.com/folio"])(
    "names the setting when PUBLIC_BASE_URL is %s",
    async (PUBLIC_BASE_URL) => {
      expect(await (await send("/", {}, { PUBLIC_BASE_URL })).text()).toContain("PUBLIC_BASE_URL");
    },
  );

  it("says that a retry is safe when the store fails", async () => {
    const settings = { CHARTS: bucketWith({ put: () => Promise.reject(new Error("R2 is down")) }) };
    expect((await failure("createBarLineChart", WEATHER, { settings })).suggestion).toContain("safe to retry");
  });

  it("refuses what a newer release stored", async () => {
    const { link, key, data_id } = await draw();
    await env.CHARTS.put(key, "?", { customMetadata: { format: "2" } });
    expect(await (await send(link)).text()).toContain("newer release");
    expect((await failure("createBarChart", { data_id })).error).toContain("newer release");
    await env.CHARTS.delete(key);
  });
});

describe("LINK_SECRET", () => {
  const settings = { LINK_SECRET: "first secret" };

  it("opens each form of a chart only with its own signature", async () => {
    const [{ link, image_url }, other] = [await draw(settings), await draw(settings)];
    for (const address of [link, image_url, download(link)]) {
      expect(await statusOf(address, settings)).toBe(200);
      for (const wrong of ["", "sig=", `sig=${"0".repeat(32)}`, new URL(other.link).search.slice(1)]) {
        expect(await statusOf(address.replace(/sig=\w+/, wrong), settings)).toBe(403);
      }
    }
    expect((await send(link, {}, settings)).headers.get("cache-control")).toMatch(/^private/);
  });

  it("neither breaks nor opens an earlier link when it is set, changed or removed", async () => {
    const [unsigned, signed] = [await draw(), await draw(settings)];
    for (const later of [settings, { LINK_SECRET: "second secret" }, {}]) {
      expect(await statusOf(unsigned.link, later)).toBe(200);
      expect(await statusOf(signed.link, later)).toBe(200);
      expect(await statusOf(signed.key, later)).toBe(403);
    }
  });

  it("cannot be got round with the uuid or the data id", async () => {
    const { link, key, data_id } = await draw(settings);
    const uuid = key.slice("charts/".length, -".html".length);
    for (const guess of [uuid, `c_${uuid.replaceAll("-", "").slice(0, 24)}`]) {
      expect((await failure("createBarChart", { data_id: guess }, { settings })).error).toContain("unknown");
    }
    expect(await statusOf(`/charts/${data_id}.html`, settings)).toBe(404);
    expect(await (await send(link, {}, settings)).text()).not.toContain(data_id);
  });
});

describe("CHART_TTL_DAYS", () => {
  const settings = { CHART_TTL_DAYS: "2" };

  it("closes every form and the data id on the date given, and lets no cache outlast it", async () => {
    const { link, image_url, data_id, expires_at } = await draw(settings);
    expect(Date.parse(expires_at) - Date.now()).toBeCloseTo(2 * DAY, -5);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(expires_at) - 90_500 });
    const { headers } = await send(link, {}, settings);
    expect(headers.get("cache-control")).toContain("max-age=90,");

    vi.setSystemTime(expires_at);
    for (const address of [link, image_url, download(link)]) expect(await statusOf(address, settings)).toBe(410);
    const revalidated = await send(link, { headers: { "if-none-match": headers.get("etag") } }, settings);
    expect(await revalidated.text()).toContain("This chart has expired");
    expect((await failure("createBarChart", { data_id }, { settings })).error).toContain(`expired at ${expires_at}`);
  });

  it("keeps a date once given, and applies to charts made before it was set", async () => {
    const [dated, undated] = [await draw({ CHART_TTL_DAYS: "30" }), await draw()];
    expect(undated.expires_at).toBeUndefined();
    skip(3);
    expect(await statusOf(dated.link, settings)).toBe(200);
    expect(await statusOf(undated.link, settings)).toBe(410);
    expect(await statusOf(undated.link)).toBe(200);
  });

  it.each(["0", "-1", "30 days", "1e9"])("refuses %s by name and deletes nothing", async (CHART_TTL_DAYS) => {
    const { key } = await draw();
    const { error } = await failure("createBarLineChart", WEATHER, { settings: { CHART_TTL_DAYS } });
    expect(error).toContain(`CHART_TTL_DAYS setting is '${CHART_TTL_DAYS}'`);
    await expect(cleanUp({ CHART_TTL_DAYS })).rejects.toThrow("CHART_TTL_DAYS");
    expect(await env.CHARTS.head(key)).not.toBeNull();
  });

  it("cleans up page after page, sparing live charts and viewers", async () => {
    const live = await draw({ CHART_TTL_DAYS: "30" });
    for (let count = 0; count < 7; count++) await draw(settings);
    await call("saveChartData", { categories: ["A"], series_data: [[1]] }, { settings });
    skip(3);
    await cleanUp({
      ...settings,
      CHARTS: bucketWith({ list: (options) => env.CHARTS.list({ ...options, limit: 3 }) }),
    });

    const { objects } = await env.CHARTS.list({ include: ["customMetadata"] });
    const charts = objects.filter(({ key }) => /^(charts|data)\//.test(key));
    expect(charts.map(({ key }) => key)).toContain(live.key);
    for (const { customMetadata } of charts) expect(Date.parse(customMetadata.expiresAt)).toBeGreaterThan(Date.now());
    expect(objects.length).toBeGreaterThan(charts.length);
  });

  it("continues a clean-up that could not reach the end", async () => {
    const endless = vi.fn(async ({ startAfter }) => ({
      objects: [{ key: String(Number(startAfter ?? 0) + 1) }],
      truncated: true,
    }));
    await cleanUp({ CHARTS: bucketWith({ list: endless }) });
    const list = vi.fn((options) => env.CHARTS.list(options));
    await cleanUp({ CHARTS: bucketWith({ list }) });
    await cleanUp({ CHARTS: bucketWith({ list }) });
    expect(list.mock.calls.map(([{ startAfter }]) => startAfter)).toEqual([`${endless.mock.calls.length}`, undefined]);
  });
});

describe("the viewer", () => {
  it("is one cacheable file for all charts, kept in R2 under its content hash", async () => {
    const pages = [await (await send((await draw()).link)).text(), await (await send((await draw()).link)).text()];
    const [path, other] = pages.map((page) => /<script src="([^"]+)"/.exec(page)[1]);
    expect(other).toBe(path);
    const response = await send(path);
    expect(response.headers.get("cache-control")).toContain("immutable");
    const code = await response.text();
    const hash = createHash("sha256").update(code).digest("hex");
    expect(path).toBe(`/charts/viewer/${hash}.js`);
    expect(await (await env.CHARTS.get(`viewers/${hash}.js`)).text()).toBe(code);
  });

  it("is offered as an MCP App, with the data outside the text that a model reads", async () => {
    const { tools } = await rpc("tools/list");
    const { resourceUri } = tools.find(({ name }) => name === "createBarLineChart")._meta.ui;
    const { contents } = await rpc("resources/read", { uri: resourceUri });
    expect(contents[0].mimeType).toBe("text/html;profile=mcp-app");

    const result = await rpc("tools/call", { name: "createBarLineChart", arguments: WEATHER });
    expect(result._meta["folio/chart"].data.series[0].values).toEqual(WEATHER.series_data[0]);
    expect(JSON.stringify([result.content, result.structuredContent])).not.toContain("135.6");
  });
});

describe("export and import", () => {
  const settings = { INGEST_TOKEN: "ingest-token-for-tests" };
  const headers = { authorization: `Bearer ${settings.INGEST_TOKEN}`, "content-type": "application/json" };
  const post = (objects) =>
    send("/api/charts", { method: "POST", headers, body: JSON.stringify({ objects }) }, settings);

  it("carries links, signatures, dates and data ids into an empty bucket", async () => {
    const charts = [await draw({ LINK_SECRET: "old server", CHART_TTL_DAYS: "5" })];
    while (charts.length < 55) charts.push(await draw());
    const batches = [];
    for (let after = ""; after !== undefined; after = batches.at(-1).after) {
      batches.push(await (await send(`/api/charts?after=${after}`, { headers }, settings)).json());
    }
    expect(batches.length).toBeGreaterThan(1);
    await env.CHARTS.delete((await env.CHARTS.list()).objects.map(({ key }) => key));
    for (const { objects } of batches) expect(await (await post(objects)).json()).toEqual({ imported: objects.length });

    for (const { link } of charts) expect(await statusOf(link)).toBe(200);
    expect(await statusOf(charts[0].key)).toBe(403);
    await call("createBarChart", { data_id: charts[1].data_id });
    expect((await env.CHARTS.list({ prefix: "viewers/" })).objects).toHaveLength(1);
    skip(6);
    expect(await statusOf(charts[0].link)).toBe(410);
  });

  it.each([
    [{ key: "secrets/x", metadata: {}, text: "" }, "objects.1.key"],
    [{ key: `viewers/${"0".repeat(64)}.js`, metadata: {}, text: "cut of" }, "damaged"],
    [{ key: `data/${crypto.randomUUID()}.json`, metadata: { format: "2" }, text: "" }, "newer release"],
  ])("refuses a whole batch for one bad object", async (bad, cause) => {
    const good = { key: `data/${crypto.randomUUID()}.json`, metadata: { format: "1" }, text: "{}" };
    const response = await post([good, bad]);
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(cause)]);
    expect(await env.CHARTS.head(good.key)).toBeNull();
  });
});
