import { env } from "cloudflare:workers";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { readXlsx } from "hucre/xlsx";
import Papa from "papaparse";
import { afterEach, describe, expect, it, vi } from "vitest";
import { dataUrlOf, valueUrl } from "../../../src/charts/data/links.ts";
import { saveData } from "../../../src/charts/data/store.ts";
import { uuidOf } from "../../../src/charts/storage/ids.ts";
import { CITED_DATA } from "../../support/data-sets.ts";
import { call, ORIGIN, send } from "../../support/worker.ts";

const DAY = 86_400_000;
const FORMATS = ["html", "xlsx", "csv"] as const;
const DATA = { categories: ["North", "South"], series_names: ["Sales"], series_data: [[12.5, -3]] };

const save = async (args, settings = {}) => JSON.parse((await call("saveChartData", args, { settings }))[0]);
const saveCited = async (data = CITED_DATA) => (await saveData({ env, origin: ORIGIN }, data)).url;
const textAt = async (url, settings = {}) => (await send(url, {}, settings)).text();
const bytesAt = async (url) => new Uint8Array(await (await send(dataUrlOf(url, "xlsx"))).arrayBuffer());
const sheetsAt = async (url) => (await readXlsx(await bytesAt(url), { readStyles: true })).sheets;
const cellOf = (page, id) => new RegExp(`<td id="${id}">(.*?)</td>`, "s").exec(page)[1];

afterEach(() => vi.useRealTimers());

describe("saved data", () => {
  it("is one object for the same data, with its expiry renewed", async () => {
    const settings = { CHART_TTL_DAYS: "2" };
    const first = await save(DATA, settings);
    const count = (await env.CHARTS.list({ prefix: "data/" })).objects.length;
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + DAY });
    const second = await save(DATA, settings);
    expect([second.data_id, second.url]).toEqual([first.data_id, first.url]);
    expect((await env.CHARTS.list({ prefix: "data/" })).objects).toHaveLength(count);

    vi.setSystemTime(first.expires_at);
    expect((await send(first.url, {}, settings)).status).toBe(200);
    vi.setSystemTime(second.expires_at);
    for (const format of FORMATS) expect((await send(dataUrlOf(first.url, format), {}, settings)).status).toBe(410);
    expect(await textAt(first.url, settings)).toContain("This data has expired");
  });

  it("has another id in a store with another secret", async () => {
    const get = async () => ({ text: async () => "another secret" });
    const otherStore = { get, put: async () => ({}) };
    expect((await save(DATA, { CHARTS: otherStore })).data_id).not.toBe((await save(DATA)).data_id);
  });

  it("is still given when R2 refuses a second write to the same object", async () => {
    const first = await save(DATA);
    const put = () => Promise.reject(new Error("Reduce your concurrent request rate for the same object."));
    const busy = new Proxy(env.CHARTS, { get: (bucket, name) => (name === "put" ? put : bucket[name].bind(bucket)) });
    expect(await save(DATA, { CHARTS: busy })).toEqual(first);
  });

  it("opens only with its signature, which outlives a change of LINK_SECRET", async () => {
    const signed = await save(DATA, { LINK_SECRET: "first" });
    await save(DATA, { LINK_SECRET: "second" });
    await save(DATA);
    for (const format of FORMATS) {
      const url = dataUrlOf(signed.url, format);
      expect((await send(url, {}, { LINK_SECRET: "second" })).status).toBe(200);
      for (const wrong of ["", "sig=0"]) expect((await send(url.replace(/sig=\w+/, wrong))).status).toBe(403);
    }
    expect(signed.url + (await textAt(signed.url))).not.toContain(signed.data_id.slice(2));
  });

  it("is carried by an export with its id and link, but without the store's secret", async () => {
    const { data_id, url } = await save({ ...DATA, title: "Exported" }, { LINK_SECRET: "old server" });
    const objects = [];
    for (let after = ""; after !== undefined; ) {
      const batch = await (await send(`/api/charts?after=${after}`)).json();
      objects.push(...batch.objects);
      after = batch.after;
    }
    expect(objects.filter(({ key }) => key.startsWith("secrets/"))).toEqual([]);
    const own = objects.filter(({ text }) => text.includes('"title":"Exported"'));
    await env.CHARTS.delete(own.map(({ key }) => key));
    expect((await send(url)).status).toBe(404);

    const headers = { "content-type": "application/json" };
    await send("/api/charts", { method: "POST", headers, body: JSON.stringify({ objects: own }) });
    expect((await send(url)).status).toBe(200);
    await call("createBarChart", { data_id });
  });

  it("opens under a random id of an earlier release", async () => {
    const data_id = `d_${"ab".repeat(12)}`;
    const citation = { sources: [{ report: "Example Tea 2024 Annual Report", page: 9, label: "Net sales" }] };
    const data = { categories: ["FY2024"], series: [{ name: "Revenue", values: [7], citations: [citation] }] };
    await env.CHARTS.put(`data/${await uuidOf(data_id)}.json`, JSON.stringify(data), {
      customMetadata: { format: "1" },
    });
    const [link] = await call("createBarChart", { data_id });
    expect(await textAt(dataUrlOf(link))).toContain("Example Tea 2024 Annual Report, p. 9");
  });
});

describe("the data page", () => {
  it("links each printed cell to its place, marks restatements and shows notes and warnings", async () => {
    const response = await send(await saveCited());
    expect(["x-robots-tag", "referrer-policy"].map((name) => response.headers.get(name))).toEqual([
      "noindex",
      "no-referrer",
    ]);
    expect(response.headers.get("content-security-policy")).toContain("script-src 'none'");
    const page = await response.text();
    expect(cellOf(page, "v0-1")).toMatch(/\?page=7&amp;row=3&amp;column=30&amp;length=5"[^>]*>1\.5</);
    expect(cellOf(page, "v0-0")).toMatch(/mark restated.*Later restated: 1,190,000,000 USD/s);
    expect(cellOf(page, "v2-0")).toContain("No such row is printed.");
    for (const note of [...CITED_DATA.notes, ...CITED_DATA.warnings]) expect(page).toContain(note);
  });

  it("scales amounts, but no percentage or amount a share", async () => {
    const page = await textAt(`${await saveCited()}?unit=6`);
    expect(["v0-1", "v1-0", "v2-1"].map((id) => />([^<]+)</.exec(cellOf(page, id))[1])).toEqual([
      "1,500",
      "41.67%",
      "-1.50",
    ]);
    expect(page).toContain("USD millions");
  });

  it("opens a computed figure's formula, with each input's amount and link", async () => {
    const page = await textAt(valueUrl(await saveCited(), 1, 1));
    const [opened] = /<section class="details opened">.*?<\/section>/s.exec(page);
    expect(opened).toMatch(/Gross margin · FY2024.*Revenue − Cost.*1,500,000,000.*row=3.*900,000,000.*row=4/s);
  });

  it("gives no reader link once SOURCE_LINKS is false", async () => {
    const url = await saveCited();
    for (const format of ["html", "csv"] as const) {
      expect(await textAt(dataUrlOf(url, format))).toContain("/read/");
      expect(await textAt(dataUrlOf(url, format), { SOURCE_LINKS: "false" })).not.toContain("/read/");
    }
  });

  it("serves a chart's data in its language, under the chart's signature", async () => {
    const flows = { title: "资金流向", sources: ["收入"], targets: ["成本"], values: [8] };
    const [link] = await call("createSankeyChart", flows, { settings: { LINK_SECRET: "secret" } });
    expect(await textAt(dataUrlOf(link))).toMatch(/lang="zh-CN".*收入 → 成本/s);
    expect((await send(dataUrlOf(link).replace(/\?.*/, ""))).status).toBe(403);
  });

  it("sends long data a page at a time", async () => {
    const { url } = await save({ series_data: [Array.from({ length: 1200 }, (_, index) => index)] });
    expect(await textAt(url)).toContain("Rows 1–500 of 1,200");
    expect(await textAt(`${url}?page=99`)).toContain("Rows 1,001–1,200 of 1,200");
    expect(await textAt(valueUrl(url, 0, 700))).toContain('<td id="v0-700" aria-current="true">700</td>');
  });

  it.each([`/data/${crypto.randomUUID()}.xlsx`, "/data/cut-off"])("explains that %s is missing", async (path) => {
    const response = await send(path, { headers: { "accept-language": "zh-CN" } });
    expect([response.status, await response.text()]).toEqual([404, expect.stringContaining("找不到这份数据")]);
  });
});

describe("the downloads", () => {
  it("have printed numbers in blue with links, and computed ones as black formulas over them", async () => {
    const [data, inputs, sources] = await sheetsAt(await saveCited());
    expect(data.rows[2]).toEqual([null, "Unit", "FY2023", "FY2024"]);
    expect(data.cells.get("3,3")).toMatchObject({
      value: 1_500_000_000,
      style: { font: { color: { rgb: "0000FF" } } },
      hyperlink: { target: expect.stringContaining("page=7&row=3&column=30") },
    });
    expect(data.cells.get("4,3")).toMatchObject({
      formula: "(D4-'Inputs'!D3)/D4*100",
      formulaResult: 40,
      style: { font: { color: { rgb: "000000" } } },
    });
    expect(inputs.rows[2][3]).toBe(900_000_000);
    expect(sources.rows.flat().join("|")).toMatch(/ends in June.*Later restated.*No such row/);
  });

  it("write a value in place of an expression that is not arithmetic", async () => {
    const data = structuredClone(CITED_DATA);
    data.series[1].provenance[1].expression = 'WEBSERVICE("x")';
    const [sheet] = await sheetsAt(await saveCited(data));
    expect([sheet.rows[4][3], sheet.cells.get("4,3").formula]).toEqual([40, undefined]);
  });

  it("keep any text as text", async () => {
    const piece = fc.constantFrom("=1+1", "@x", "<b>", "</td>", '"', "&amp;", ",", "\n", "#N/A", "_x0041_", "收", " a");
    const label = fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join(""));
    const property = fc.asyncProperty(label, async (name) => {
      const url = await saveCited({ title: name, categories: [name], series: [{ name, values: [-2] }], notes: [name] });
      expect(await textAt(url)).not.toMatch(/<b>|<\/td><\/td>/);
      const { data } = Papa.parse(await textAt(dataUrlOf(url, "csv")), { delimiter: ",", newline: "\r\n" });
      expect(data[1]).toEqual([/^\s*[=@]/.test(name) ? `'${name}` : name, "-2"]);
      expect(strFromU8(unzipSync(await bytesAt(url))["xl/worksheets/sheet1.xml"])).not.toMatch(/<f[ >]|t="e"/);
      expect((await sheetsAt(url))[0].rows[3]).toEqual([name, null, -2]);
    });
    await fc.assert(property, { seed: 1, numRuns: 8, examples: [["#N/A"], ["_x0041_"], ["=1+1"]] });
  });
});
