import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { PACKAGE_ROOT } from "../../scripts/server/package.ts";
import { describeInBrowser } from "../support/browser.ts";
import { folio, startTestServer } from "../support/server.ts";

describeInBrowser("from a company's name to a cited chart", (open) => {
  let server: Awaited<ReturnType<typeof startTestServer>>;
  beforeAll(async () => {
    server = await startTestServer();
    const samples = join(PACKAGE_ROOT, "scripts/samples");
    for (const source of [["--companies", join(samples, "companies.csv")], [join(samples, "reports.csv")]]) {
      await folio(["ingest", "--url", server.origin, ...source], { reject: true });
    }
  });
  afterAll(() => server?.stop());

  // The middle year's revenue and gross margin, and the page and row that print the revenue.
  it.each([
    ["Example Robotics", "US", "1,046,820,000 USD", "43.7%", 7, "Revenue"],
    ["Example Ferries", "HK", "2,105,780,000 HKD", "30.1%", 7, "Revenue"],
    ["Example Tea", "CN-A", "2,915,740,283.61 CNY", "54.1%", 9, "其中：营业收入"],
  ])("takes three calls for %s, with no figure in them", async (query, market, revenue, margin, pageNumber, row) => {
    const [companies] = await server.call("searchCompanyInfo", { query, market });
    const [{ stockCode }] = JSON.parse(companies);
    const [figures] = await server.call("getFinancialMetrics", {
      stockCodes: [stockCode],
      metrics: ["revenue", "gross_margin"],
    });
    const [link] = await server.call("createBarLineChart", { data_id: JSON.parse(figures).data_id });

    const { page, errors } = await open(link);
    expect(await page.title()).toContain(`${query}: revenue and gross margin`);
    const plot = page.locator(".plot");
    await plot.getByText("FY2024", { exact: true }).waitFor();
    await plot.hover();
    await plot.getByText(`${query} 2024 Annual Report`).first().waitFor();
    const tooltip = await plot.innerText();
    expect(tooltip).toContain(revenue);
    expect(tooltip).toContain(margin);
    expect(tooltip).toMatch(new RegExp(`${query} 2024 Annual Report, (p\\.|page) ${pageNumber}\\W+${row}`));
    expect(errors).toEqual([]);
  });
});
