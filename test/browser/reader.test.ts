import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/server/package.ts";
import { placeUrl } from "../../src/core/citation.ts";
import { describeInBrowser } from "../support/browser.ts";
import { runFolio } from "../support/command.ts";
import { drawRows, makePdf, scratchFiles } from "../support/pdf.ts";
import { startTestServer } from "../support/server.ts";

const ROWS = [
  ["Kites", "1,200", "1,200"],
  ["String", "1,200", "(35)"],
];
/** The second "1,200" of the first row. It alone is printed in red, so a test can see where it is drawn. */
const CELL = { row: 0, column: 12, length: 5 };

function drawTable(pdf) {
  drawRows([ROWS[0].slice(0, 2), ROWS[1]], [100, 300, 380], 150)(pdf);
  pdf.fillColor("red").text("1,200", 380, 150, { lineBreak: false }).fillColor("black");
}

const LAYOUTS = {
  upright: {},
  "rotated by 90": { Rotate: 90 },
  "rotated by 180": { Rotate: 180 },
  cropped: { CropBox: [60, 80, 560, 740] },
  "cropped and rotated by 270": { CropBox: [60, 80, 560, 740], Rotate: 270 },
  "printed sideways": { sideways: true },
};

const drawLayout =
  ({ sideways, ...entries }) =>
  (pdf) => {
    Object.assign(pdf.page.dictionary.data, entries);
    if (sideways) pdf.rotate(-90, { origin: [306, 396] });
    drawTable(pdf);
  };

/** Bulk that no other page needs. */
function drawBallast(pdf) {
  pdf.text("A page about string", 100, 100);
  pdf.ref({}).end(randomBytes(70_000));
}

const table = `<table>${ROWS.map((cells) => `<tr><td>${cells.join("</td><td>")}</td></tr>`).join("")}</table>`;
const FILING = `<html><head><link rel="stylesheet" href="/outside.css"></head><body onload="document.title='ran'">
  <script>document.title = "ran"</script><img src="/outside.png"><div style="display:none">${table}</div>
  ${table}<p style="height:2000px">First page</p><hr style="page-break-after:always">
  <div id="second">${table}</div><p style="height:2000px">Second page</p></body></html>`;

/** How many of the page's red pixels are inside the light and outside it, and whether the light is in view. */
function measureLight() {
  const canvas = document.querySelector("canvas");
  const [sheet, light] = [canvas, document.querySelector(".lit")].map((node) => node.getBoundingClientRect());
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const counts = { inside: 0, outside: 0 };
  for (let at = 0; at < data.length; at += 4) {
    if (data[at] - data[at + 1] < 100) continue;
    const [x, y] = [sheet.left + ((at / 4) % canvas.width), sheet.top + Math.floor(at / 4 / canvas.width)];
    counts[x >= light.left && x <= light.right && y >= light.top && y <= light.bottom ? "inside" : "outside"]++;
  }
  const isInView = light.left >= 0 && light.right <= innerWidth && light.top >= 0 && light.bottom <= innerHeight;
  return { ...counts, isInView, width: light.width, height: light.height };
}

/** As the reader's own links do, which spares loading pdf.js again. */
function followInPlace(href) {
  document.body.dataset.original = "loading";
  document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
}

describeInBrowser("the reader", (open) => {
  const save = scratchFiles();
  const links = {};
  let server: Awaited<ReturnType<typeof startTestServer>>;
  const shown = (page) => page.waitForSelector('body[data-original="shown"]');

  beforeAll(async () => {
    server = await startTestServer({ vars: { LINK_SECRET: "kites" } });
    const pdf = await makePdf([...Object.values(LAYOUTS).map(drawLayout), ...Array(30).fill(drawBallast)]);
    const files = [save("US_ZZPA_2024a4.pdf", pdf), save("US_ZZPB_2024a4.html", FILING)];
    const sample = join(PACKAGE_ROOT, "scripts/samples/CN-A_999001_2024a4.pdf");
    const { exitCode, all } = await runFolio(["ingest", ...files, sample, "--url", server.origin]);
    expect(exitCode, all).toBe(0);
    for (const stockCode of ["ZZPA", "ZZPB", "999001"]) {
      const [listing] = await server.call("listFinancialReports", { stockCode });
      links[stockCode] = JSON.parse(listing).reports[0].url;
    }
  });
  afterAll(() => server.stop());

  it("lights the cited number however its page lies, and reads only that part of the file", async () => {
    const { page, errors, requests } = await open(placeUrl(links.ZZPA, { page: 1, ...CELL }));
    for (const [index, layout] of Object.keys(LAYOUTS).entries()) {
      if (index > 0) await page.evaluate(followInPlace, placeUrl(links.ZZPA, { page: index + 1, ...CELL }));
      await shown(page);
      const { inside, outside, isInView, width, height } = await page.evaluate(measureLight);
      expect([inside > 20, outside, isInView], layout).toEqual([true, 0, true]);
      expect(width > height && width < 45, `${layout} reads upright, and the light is tight`).toBe(true);
      if (index === 0) expect(requests.filter((url) => url.includes("/original/")).length).toBeLessThan(8);
    }
    expect(errors).toEqual([]);
  });

  it("turns pages, searches and selects a row in place, by keyboard", async () => {
    const { page, errors, requests } = await open(links.ZZPA);
    await shown(page);
    await page.keyboard.press("ArrowRight");
    await page.waitForURL(/page=2/);
    await page.keyboard.press("/");
    await page.keyboard.type("kites\n");
    await page.locator("#match-4").press("Enter");
    await page.waitForURL(/page=4/);
    expect(await page.locator("#text mark").allTextContents()).toEqual(["Kites"]);
    await page.locator("#row-1").press("Enter");
    await page.waitForFunction(() => document.querySelectorAll(".lit").length === 3);
    expect(page.url()).toMatch(/sig=\w+&page=4&row=1$/);
    await page.goBack();
    await expect.poll(() => page.inputValue("#page")).toBe("2");
    expect(requests.filter((url) => url.endsWith("/reader.js"))).toHaveLength(1);
    expect(errors).toEqual([]);
  });

  it("lights a filing on the cited page, and lets it neither run nor fetch anything", async () => {
    const { page, errors, requests } = await open(placeUrl(links.ZZPB, { page: 2, ...CELL }));
    await shown(page);
    const filing = page.frames()[1];
    const lit = filing.locator("#second tr:first-child td:last-child mark");
    expect(await lit.textContent()).toBe("1,200");
    expect(await filing.locator("mark").count()).toBe(1);
    expect((await lit.boundingBox()).y).toBeLessThan(800);
    await page.locator("#row-1").press("Enter");
    await expect.poll(() => filing.locator("#second mark").allTextContents()).toEqual(ROWS[1]);
    expect(await filing.title()).toBe("");
    expect(requests.filter((url) => url.includes("outside"))).toEqual([]);
    expect(errors.filter((error) => !error.includes("sandboxed"))).toEqual([]);
  });

  it("fits a phone in the dark, and draws Chinese with its character maps", async () => {
    const phone = { viewport: { width: 390, height: 700 }, colorScheme: "dark" };
    const { page, errors } = await open(placeUrl(links["999001"], { page: 9 }, ["营业成本"]), phone);
    await shown(page);
    await expect.poll(() => page.locator(".selectable").textContent()).toContain("合并利润表");
    expect(await page.locator(".lit").first().isVisible()).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(21, 24, 29)");
    expect(await page.locator("#text").isVisible()).toBe(false);
    await page.getByRole("button", { name: "文本" }).click();
    expect(await page.locator("#text mark").first().isVisible()).toBe(true);
    expect(errors).toEqual([]);
  });

  it("falls back on the text when the original does not load", async () => {
    const { page } = await open(undefined, { viewport: { width: 390, height: 700 } });
    await page.route("**/original/*", (route) => route.fulfill({ status: 500 }));
    await page.goto(placeUrl(links.ZZPA, { page: 1, ...CELL }));
    await page.getByText("could not be shown").waitFor();
    expect(await page.locator("#text mark").isVisible()).toBe(true);
  });
});
