import { expect, it } from "vitest";
import { sheetOf } from "../../src/charts/data/sheet.ts";
import { dataPage } from "../../src/http/data/data-page.ts";
import { describeInBrowser } from "../support/browser.ts";
import { CITED_DATA } from "../support/data-sets.ts";

const LINK = "http://folio.test/data/page.html?sig=abc";
const PHONE = { viewport: { width: 390, height: 700 } };
const LARGE = {
  categoryKind: "periods",
  categories: Array.from({ length: 12 }, (_, at) => `FY${2013 + at}`),
  series: Array.from({ length: 60 }, (_, row) => ({
    name: `A long label for row ${row}`,
    values: Array(12).fill(123_456),
  })),
};

describeInBrowser("the data page", (open) => {
  /** The page needs nothing but its HTML, so no server is started. */
  async function show(data, url, options) {
    const { page } = await open(undefined, options);
    await page.route("**/*", (route) =>
      route.fulfill({
        contentType: "text/html",
        body: String(dataPage(sheetOf(data), new URL(route.request().url()))),
      }),
    );
    await page.goto(url);
    return page;
  }

  it("switches units and opens a formula from the keyboard", async () => {
    const page = await show(CITED_DATA, LINK);
    await page.getByRole("link", { name: "Millions" }).press("Enter");
    await page.waitForURL(/sig=abc&unit=6/);
    expect(await page.locator("#v0-1").innerText()).toBe("1,500");

    await page.getByRole("button", { name: "41.67%" }).press("Enter");
    expect(await page.locator(":popover-open").innerText()).toContain("Cost of sales: 700,000,000 USD");
    await page.keyboard.press("Tab");
    expect(await page.locator(":focus").getAttribute("href")).toContain("page=7&row=3");
    await page.keyboard.press("Escape");
    expect(await page.locator(":popover-open").count()).toBe(0);
  });

  it("keeps the heads and the labels in view on a dark phone", async () => {
    const page = await show(LARGE, `${LINK}#v50-10`, { ...PHONE, colorScheme: "dark" });
    await page.evaluate(() => scrollTo(0, 0));
    for (const selector of ["#v50-10", "thead th:nth-child(12)", "tbody tr:nth-child(51) th"]) {
      const { x, y, height } = await page.locator(selector).boundingBox();
      expect([x >= 0 && x < 390, y >= 0 && y + height <= 700], selector).toEqual([true, true]);
    }
    const look = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      getComputedStyle(document.body).backgroundColor,
    ]);
    expect(look).toEqual([390, "rgb(21, 24, 29)"]);
  });
});
