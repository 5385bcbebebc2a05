import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import Papa from "papaparse";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/server/package.ts";
import { EXAMPLES } from "../../src/charts/examples.ts";
import { upgraded } from "../../src/charts/format-1.ts";
import { writePage } from "../../src/charts/page/stored-page.ts";
import { describeInBrowser } from "../support/browser.ts";
import { HOSTILE_TEXTS, WEATHER } from "../support/charts.ts";
import { runFolio } from "../support/command.ts";
import { CITED_DATA } from "../support/data-sets.ts";
import { startTestServer } from "../support/server.ts";

const SLOWLY = { timeout: 20_000 };
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const tooltipOf = (page) => page.locator(".plot div:has(> .tip-row)");
const labelsOf = (page) => page.locator(".plot svg text").allTextContents();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function hover(page, label) {
  const { x, y, width } = await page.locator(".plot svg text").getByText(label, { exact: true }).boundingBox();
  await page.mouse.move(x + width / 2, y - 60, { steps: 2 });
  await tooltipOf(page).filter({ hasText: label }).waitFor();
  return tooltipOf(page).innerText();
}

/** Runs in the browser: visits each chart's first point, its last after zooming in, and its first after hiding an entry. */
async function operateByKeyboard(charts) {
  const seen = [];
  for (const chart of charts) {
    const main = document.querySelector("main");
    folioViewer.showChart(main, chart, {});
    const plot = main.querySelector(".plot");
    const textOf = (selector) => Array.from(main.querySelectorAll(selector), (node) => node.textContent).join(" ");
    const press = (...keys) => {
      for (const key of keys) plot.dispatchEvent(new KeyboardEvent("keydown", { key }));
      return textOf(".keys [role=status]");
    };
    const visit = (...keys) => ({
      said: press(...keys).replace(/[\s;]/g, ""),
      tip: textOf(".tip-head, .tip-row").replace(/\s/g, ""),
    });
    plot.dispatchEvent(new Event("focus"));
    const hasZoomKeys = textOf(".keys").includes("zoom");
    const [first, zoomed] = [visit("ArrowRight"), visit("+", "+", "End")];
    const offersReset = textOf(".controls > button:not([hidden])").includes("Reset zoom");
    const name = press("0", "ArrowDown", "Enter").replace(": hidden", "");
    const hidden = { ...visit("Home"), name };
    await new Promise(requestAnimationFrame);
    seen.push({
      type: chart.type,
      first,
      zoomed,
      hidden: { ...hidden, labels: textOf(".plot text") },
      hasZoomKeys,
      offersReset,
    });
  }
  return seen;
}

const FORMAT_1 = {
  type: "bar_chart",
  template: "default",
  language: "en",
  data: {
    categories: ["2023", "2024"],
    series: [
      {
        name: "Revenue",
        unit: "USD",
        values: [168838102514.79, null],
        citations: [
          {
            sources: [
              {
                report: "Quillon 2023 Annual Report",
                page: 61,
                label: "Net sales",
                url: "https://example.com/q.pdf#page=61",
              },
              { report: "Quillon 2022 Annual Report", page: 7, label: "Sales", url: "javascript:void(0)" },
            ],
          },
          { sources: [], note: "The balance check failed." },
        ],
      },
    ],
  },
};

const CITED = { ...FORMAT_1, data: upgraded(FORMAT_1.data) };

describeInBrowser("in a browser", (open) => {
  let server: Awaited<ReturnType<typeof startTestServer>>;
  let folder = "";
  let viewer = "";
  let weather = "";

  beforeAll(async () => {
    server = await startTestServer({ vars: { LINK_SECRET: "a secret for tests" } });
    folder = mkdtempSync(join(tmpdir(), "folio-downloads-"));
    viewer = readFileSync("dist/viewer.txt", "utf8");
    const samples = join(PACKAGE_ROOT, "scripts/samples");
    for (const source of [["--companies", join(samples, "companies.csv")], [join(samples, "reports.csv")]]) {
      expect((await runFolio(["ingest", "--url", server.origin, ...source])).exitCode).toBe(0);
    }
    [weather] = await server.call("createBarLineChart", WEATHER);
  });
  afterAll(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });

  const elsewhere = (requests) => requests.filter((url) => !url.startsWith(server.origin) && !url.startsWith("data:"));

  /** Stores a chart as the release with this viewer would have. */
  async function store(chart, code = viewer) {
    const key = `charts/${crypto.randomUUID()}.html`;
    const objects = [
      { key, metadata: { format: "1", viewer: sha256(code) }, text: writePage(chart, sha256(code)) },
      ...(code === viewer ? [] : [{ key: `viewers/${sha256(code)}.js`, metadata: {}, text: code }]),
    ];
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${server.origin}/api/charts`, {
      method: "POST",
      headers,
      body: JSON.stringify({ objects }),
    });
    expect(response.status).toBe(200);
    return `${server.origin}/${key}`;
  }

  async function download(page, format) {
    const [file] = await Promise.all([page.waitForEvent("download"), page.getByText(format, { exact: true }).click()]);
    const path = join(folder, `${crypto.randomUUID()}.${format.toLowerCase()}`);
    await file.saveAs(path);
    return { name: file.suggestedFilename(), url: pathToFileURL(path).href, bytes: readFileSync(path) };
  }

  describe("a chart's page", () => {
    it("shows both axes, a tooltip on hover, and a series that the legend hides", async () => {
      const { page, errors, requests } = await open(weather);
      expect(await labelsOf(page)).toEqual(expect.arrayContaining([...WEATHER.y_axis_names, ...WEATHER.categories]));
      expect(await hover(page, "七月")).toMatch(/蒸发量\s+135\.6 ml\s+降水量\s+20\.3 °C/);
      const legendEntry = await page.locator(".plot svg text").getByText("蒸发量", { exact: true }).boundingBox();
      await page.mouse.click(legendEntry.x + 5, legendEntry.y + 5);
      expect(await hover(page, "六月")).toMatch(/^六月\s+降水量\s+10\.2 °C$/);
      expect([errors, elsewhere(requests)]).toEqual([[], []]);
    });

    it("zooms, and keeps the zoom through a change of size and theme", async () => {
      const { page } = await open(weather);
      await page.locator(".plot").hover();
      await expect
        .poll(async () => {
          await page.mouse.wheel(0, -300);
          return labelsOf(page);
        }, SLOWLY)
        .not.toContain("一月");
      await page.setViewportSize({ width: 375, height: 700 });
      await page.emulateMedia({ colorScheme: "dark" });
      await page.locator('.plot svg[width="375"] rect[fill="#15181d"]').first().waitFor();
      expect(await labelsOf(page)).not.toContain("一月");
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
      await press(page, "重置缩放");
      await expect.poll(() => labelsOf(page), SLOWLY).toContain("一月");
    });

    it("works from the keyboard, and has a text alternative", async () => {
      const { page } = await open(weather);
      expect(await page.getByRole("img").first().getAttribute("aria-label")).toContain("最高 135.6 ml（七月）");
      const announced = async (...keys) => {
        for (const key of keys) await page.keyboard.press(key);
        return page.getByRole("status").textContent();
      };
      expect(await announced("Tab", "ArrowRight", "ArrowRight")).toMatch(/^二月；蒸发量 4\.9 ml/);
      expect(await announced("ArrowDown", "Enter")).toBe("蒸发量：已隐藏");
      expect(await announced("+", "End")).toBe("七月；降水量 20.3 °C");
      await expect.poll(() => labelsOf(page), SLOWLY).not.toContain("一月");
    });

    it("gives each point's report, page, printed row and link in the table", async () => {
      const { page } = await open(await store(CITED));
      await press(page, "Data table");
      const [found, missing] = await page.locator("tbody tr").allInnerTexts();
      expect(found).toMatch(
        /2023\s+Revenue \(USD\)\s+168,838,102,514\.79\s+Quillon 2023 Annual Report, p\. 61 “Net sales”/,
      );
      expect(missing).toMatch(/–\s+The balance check failed\./);
      expect(await page.locator("table a").getAttribute("href")).toBe("https://example.com/q.pdf#page=61");
    });

    it("pages through 100,000 values", async () => {
      const values = Array.from({ length: 100_000 }, (_, index) => index + 0.5);
      const { page, errors } = await open((await server.call("createLineChart", { series_data: [values] }))[0]);
      await press(page, "Data table");
      await page.getByLabel("Page").fill("999");
      await press(page, "Next");
      expect(await page.locator("tbody tr").count()).toBe(100);
      expect(await page.locator("tbody tr").last().innerText()).toMatch(/100000\s+99,999\.5/);
      expect(errors).toEqual([]);
    });

    it("shows hostile text as typed in the page, the tooltip, the table and the SVG", async () => {
      const title = HOSTILE_TEXTS.join(" ");
      const chart = { title, categories: HOSTILE_TEXTS, series_names: HOSTILE_TEXTS };
      const series_data = HOSTILE_TEXTS.map(() => HOSTILE_TEXTS.map(() => 1));
      const [link, details] = await server.call("createBarChart", { ...chart, series_data });
      const { page, errors } = await open(link);
      expect(await page.title()).toBe(title);
      expect(await labelsOf(page)).toEqual(expect.arrayContaining([title, ...HOSTILE_TEXTS]));
      await page.locator(".plot").press("Home");
      expect(await page.locator(".tip-head, .tip-name").allTextContents()).toEqual([
        HOSTILE_TEXTS[0],
        ...HOSTILE_TEXTS,
      ]);
      expect(await page.locator("th").allTextContents()).toEqual(["Category", ...HOSTILE_TEXTS, ...HOSTILE_TEXTS]);
      expect(await page.locator("img").count()).toBe(0);
      await page.goto(JSON.parse(details).image_url);
      expect(await page.locator("text").allTextContents()).toEqual(expect.arrayContaining([title, ...HOSTILE_TEXTS]));
      expect(errors.filter((error) => !error.includes("favicon"))).toEqual([]);
    });

    it("downloads a PNG, an SVG of what is in view, and a CSV with formulas kept as text", async () => {
      const series_data = [[-1.5, null, 3]];
      const chart = {
        title: "Cash: in/out",
        categories: ["=SUM(A1)", "B, b", "末"],
        series_names: ["Net"],
        series_data,
      };
      const { page, errors } = await open((await server.call("createBarChart", chart))[0]);
      const png = await download(page, "PNG");
      expect([png.name, png.bytes.toString("ascii", 1, 4), png.bytes.readUInt32BE(16)]).toEqual([
        "Cash-in-out.png",
        "PNG",
        1800,
      ]);
      expect(Papa.parse(String((await download(page, "CSV")).bytes).trim()).data).toEqual([
        ["Category", "Net"],
        ["'=SUM(A1)", "-1.5"],
        ["B, b", ""],
        ["末", "3"],
      ]);
      for (const key of ["Home", "+", "+"]) await page.locator(".plot").press(key);
      const svg = String((await download(page, "SVG")).bytes);
      expect([svg.includes(">=SUM(A1)</text>"), svg.includes(">末</text>")]).toEqual([true, false]);
      expect(errors).toEqual([]);
    });

    it("downloads one file that works offline", async () => {
      const file = await download((await open(weather)).page, "HTML");
      expect(file.name).toBe("蒸发量与降水量.html");
      const { page, errors, requests } = await open(file.url, { offline: true });
      expect(await hover(page, "七月")).toContain("135.6");
      expect([errors, requests]).toEqual([[], [file.url]]);
    });

    it("still draws and downloads with its own viewer after a release has changed the viewer", async () => {
      const earlierViewer = `${viewer};document.body.dataset.release="earlier"`;
      const { page } = await open(await store(CITED, earlierViewer));
      const offline = await open((await download(page, "HTML")).url, { offline: true });
      for (const each of [page, offline.page]) {
        expect(await each.locator("body").getAttribute("data-release")).toBe("earlier");
        expect(await hover(each, "2023")).toContain("168,838,102,514.79");
      }
    });

    it("opens a picture of every type", async () => {
      for (const chart of EXAMPLES) {
        expect(await (await fetch((await store(chart)).replace(".html", ".svg"))).text(), chart.type).toContain(
          "<path",
        );
      }
    });

    it("keeps the tooltip, the announcement and the labels of every type true through hiding and zooming", async () => {
      const { page, errors, requests } = await open(weather);
      const seen = await page.evaluate(operateByKeyboard, EXAMPLES);
      for (const { type, first, zoomed, hidden, hasZoomKeys, offersReset } of seen) {
        for (const { said, tip } of [first, zoomed, hidden]) {
          expect([type, said, tip]).toEqual([type, expect.stringMatching(/\d/), said]);
        }
        expect([type, offersReset]).toEqual([type, hasZoomKeys]);
        if (hidden.name) expect(hidden.labels, type).toContain(`Hidden: ${hidden.name}.`);
        if (hidden.name) expect(hidden.said, type).not.toContain(hidden.name);
      }
      const of = (type) => seen.find((each) => each.type === type);
      expect(seen.filter(({ hidden }) => hidden.name)).toHaveLength(9);
      expect(of("sankey_chart").zoomed.said).toBe("Grossprofit→NetprofitValue184USDmillion");
      expect(of("stacked_bar_chart").hidden.said).toContain("Total364USDmillion");
      expect(of("percent_bar_chart").hidden.said).toContain("268(73.6%)");
      expect([of("donut_chart").hidden.said, of("donut_chart").hidden.labels]).toEqual([
        "TeabagsRevenue352USDmillionShare42.8%",
        expect.stringMatching(/352 · 42\.8%.*823/),
      ]);
      expect([errors, elsewhere(requests)]).toEqual([[], []]);
    });

    it("leaves a hidden line of thousands of points out of the tooltip and the picture", async () => {
      const series_data = [1, 2].map((level) => Array.from({ length: 2500 }, () => level));
      const { page } = await open(
        (await server.call("createLineChart", { series_names: ["Low", "High"], series_data }))[0],
      );
      for (const key of ["ArrowDown", "Enter", "End"]) await page.locator(".plot").press(key);
      expect(await page.locator(".tip-name").allTextContents()).toEqual(["High"]);
      expect(String((await download(page, "SVG")).bytes)).toContain(">Hidden: Low.<");
    });
  });

  describe("a cited chart", () => {
    async function citedLink(query, market) {
      const [companies] = await server.call("searchCompanyInfo", { query, market });
      const [{ stockCode }] = JSON.parse(companies);
      const [figures] = await server.call("getFinancialMetrics", {
        stockCodes: [stockCode],
        metrics: ["revenue", "gross_margin"],
      });
      return (await server.call("createBarLineChart", { data_id: JSON.parse(figures).data_id }))[0];
    }
    const markAt = (page, series, index) =>
      page
        .locator(series === "bar" ? '.plot path[stroke="#2368b5"]' : '.plot path[fill="#dd7a0b"][stroke="#ffffff"]')
        .nth(index);

    // The middle year's revenue and gross margin, and the page and row that print the revenue.
    it.each([
      ["Example Robotics", "US", "1,046,820,000 USD", "43.7%", 7, "Revenue"],
      ["Example Ferries", "HK", "2,105,780,000 HKD", "30.1%", 7, "Revenue"],
      ["Example Tea", "CN-A", "2,915,740,283.61 CNY", "54.1%", 9, "其中：营业收入"],
    ])("takes three calls for %s, with no figure in them", async (query, market, revenue, margin, pageNumber, row) => {
      const { page, errors } = await open(await citedLink(query, market));
      expect(await page.title()).toContain(`${query}: revenue and gross margin`);
      const tooltip = await hover(page, "FY2024");
      expect(tooltip).toContain(revenue);
      expect(tooltip).toContain(margin);
      expect(tooltip).toMatch(new RegExp(`${query} 2024 Annual Report, p\\. ${pageNumber}\\W+${row}`));
      expect(errors).toEqual([]);
    });

    it("opens a bar's cell on a click, a computed point's formula by keyboard, and offers Excel", async () => {
      const { page } = await open(await citedLink("Example Robotics", "US"));
      const [reader] = await Promise.all([
        page.context().waitForEvent("page"),
        markAt(page, "bar", 1).click({ position: { x: 9, y: 200 } }),
      ]);
      expect(await reader.locator("mark").first().textContent()).toContain("1,046,820");
      await reader.close();

      for (const key of ["Home", "ArrowRight", "Enter"]) await page.locator(".plot").press(key);
      expect(await page.locator(".sources").innerText()).toMatch(
        /43\.7%\s+Computed: .*1,046,820,000 USD · Example Robotics/s,
      );
      expect(await page.locator(".sources a:focus").getAttribute("href")).toMatch(/\/read\/.*page=7&row=/);
      const workbook = await fetch(await page.getByText("Excel").getAttribute("href"));
      expect([workbook.status, workbook.headers.get("content-type")]).toEqual([
        200,
        expect.stringContaining("spreadsheet"),
      ]);
    });

    it("shows a tapped point's inputs and links without leaving the page, and has its notes in the CSV", async () => {
      const chart = { ...CITED, type: "bar_line_chart", data: { ...CITED_DATA, seriesTypes: ["bar", "line", "bar"] } };
      const { page } = await open(await store(chart), { hasTouch: true, viewport: { width: 390, height: 800 } });
      await markAt(page, "dot", 1).tap();
      expect(await page.locator(".sources").innerText()).toMatch(/FY2024\s+Gross margin: 40%.*900,000,000 USD/s);
      expect([await page.locator(".sources a").count(), page.context().pages().length]).toEqual([2, 1]);
      expect(String((await download(page, "CSV")).bytes)).toContain("\r\nFY2023 revenue was restated.\r\n");
    });
  });

  it("the home page has a snippet for each client, a cited chart and a live chart of every type", async () => {
    const { page, errors, requests } = await open(server.origin, { viewport: { width: 375, height: 700 } });
    await press(page, "Cursor");
    const { mcpServers } = JSON.parse(await page.locator(".snippet code:visible").textContent());
    expect(mcpServers).toEqual({ folio: { url: `${server.origin}/mcp` } });
    await expect.poll(() => page.locator("#gallery .plot:has(svg path)").count(), { timeout: 60_000 }).toBe(21);
    await page.locator("#cited .plot").press("Home");
    const cell = await (await fetch(await page.locator("#cited .sources a").first().getAttribute("href"))).text();
    expect(cell).toContain("<mark");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect([errors, elsewhere(requests)]).toEqual([[], []]);
  });

  describe("the MCP App", () => {
    let resource: unknown;
    let hostScript = "";

    beforeAll(async () => {
      const { tools } = await server.mcp.listTools();
      const uri = tools.find(({ name }) => name === "createBarLineChart")._meta.ui.resourceUri;
      [resource] = (await server.mcp.readResource({ uri })).contents;
      const host = await build({ entryPoints: ["test/support/app-host.ts"], bundle: true, minify: true, write: false });
      hostScript = host.outputFiles[0].text;
    });

    async function showInHost(result, theme = "light") {
      const opened = await open(`${server.origin}/health`);
      await opened.page.addScriptTag({ content: hostScript });
      await opened.page.evaluate((shown) => showApp(shown), { resource, result, theme });
      return { ...opened, app: opened.page.frameLocator("iframe") };
    }

    it("draws from the result alone, and follows the host's theme", async () => {
      const result = await server.mcp.callTool({ name: "createBarLineChart", arguments: WEATHER });
      const { page, app, errors, requests } = await showInHost(result, "dark");
      await app.locator('.plot rect[fill="#15181d"]').first().waitFor();
      await app.locator(".plot").press("End");
      expect(await tooltipOf(app).innerText()).toContain("135.6");
      await page.evaluate(() => bridge.setHostContext({ theme: "light" }));
      await app.locator('.plot rect[fill="#ffffff"]').first().waitFor();
      await expect.poll(async () => (await page.locator("iframe").boundingBox()).height, SLOWLY).toBeGreaterThan(440);
      expect(errors.filter((error) => !error.includes("404"))).toEqual([]);
      expect(requests.filter((url) => url.includes("/charts/"))).toEqual([]);
    });

    it("asks the host to open links and save files", async () => {
      const result = await server.mcp.callTool({ name: "createBarLineChart", arguments: WEATHER });
      const { page, app } = await showInHost(result);
      await app.getByText("在浏览器中打开").click();
      await press(app, "CSV");
      await page.waitForFunction(() => asked.length === 2);
      const [link, file] = await page.evaluate(() => asked);
      expect(link.url).toBe(result.content[0].text);
      expect(String(Buffer.from(file.contents[0].resource.blob, "base64"))).toContain("七月,135.6,20.3");
    });

    it("asks the host to open a point's source", async () => {
      const result = await server.mcp.callTool({ name: "createBarLineChart", arguments: WEATHER });
      const { page, app } = await showInHost({ ...result, _meta: { "folio/chart": CITED } });
      for (const key of ["Home", "Enter"]) await app.locator(".plot").press(key);
      await app.getByText("Excel").click();
      await page.waitForFunction(() => asked.length === 2);
      const urls = (await page.evaluate(() => asked)).map(({ url }) => url);
      expect(urls).toEqual(["https://example.com/q.pdf#page=61", expect.stringMatching(/\/data\/.*\.xlsx\?sig=/)]);
    });

    it("fetches a chart that is too large for its result", async () => {
      const series_data = [Array.from({ length: 30_000 }, (_, index) => index)];
      const result = await server.mcp.callTool({ name: "createLineChart", arguments: { series_data } });
      expect(JSON.stringify(result).length).toBeLessThan(1000);
      const { app } = await showInHost(result);
      expect(await app.locator(".plot").getAttribute("aria-label")).toContain("highest 29,999");
    });
  });
});
