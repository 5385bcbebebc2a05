import { afterAll, beforeAll, expect, it } from "vitest";
import { MAX_SERVER_FILE_BYTES } from "../../src/core/job.ts";
import { describeInBrowser } from "../support/browser.ts";
import { startTestServer } from "../support/server.ts";

describeInBrowser("the library page", (open) => {
  let server: Awaited<ReturnType<typeof startTestServer>>;
  beforeAll(async () => {
    server = await startTestServer({ vars: { INGEST_TOKEN: "loader", ACCESS_TOKEN: "reader" } });
  });
  afterAll(() => server?.stop());

  async function signIn(page, token) {
    await page.getByLabel("INGEST_TOKEN").fill(token);
    await page.getByRole("button", { name: "Sign in" }).click();
  }
  const documentsOf = async (code) =>
    (await server.library.listDocuments()).filter(({ stockCode }) => stockCode === code);

  it("opens only to the ingest token, and forgets it on signing out", async () => {
    const { page } = await open(`${server.origin}/library`);
    await signIn(page, "reader");
    await page.getByText("not this server's INGEST_TOKEN").waitFor();
    const upload = await fetch(`${server.origin}/api/files`, {
      method: "POST",
      body: "x",
      headers: { authorization: "Bearer reader" },
    });
    expect(upload.status).toBe(401);
    await signIn(page, "loader");
    await page.getByRole("button", { name: "Sign out" }).click();
    await page.reload();
    await page.getByLabel("INGEST_TOKEN").waitFor();
    expect(await page.getByText("Companies").count()).toBe(0);
  });

  it("loads a PDF in the Worker, from which a cited chart follows, and removes it", async () => {
    const { page } = await open(`${server.origin}/library`);
    await signIn(page, "loader");
    await page.getByLabel("Choose files").setInputFiles("scripts/samples/HK_99001_2025a4.pdf");
    await page.getByText("HK:99001 · 1 document").click();
    const link = await page.getByRole("link", { name: "2025 Annual Report" }).getAttribute("href");
    const { figures, data_id } = JSON.parse(
      (await server.call("getFinancialMetrics", { stockCodes: ["99001"], metrics: ["revenue"] }))[0],
    );
    expect(figures[0].url).toContain(link);
    expect(await (await fetch((await server.call("createBarChart", { data_id }))[0])).text()).toContain(link);

    page.once("dialog", (dialog) => dialog.accept());
    await page.getByRole("button", { name: "Remove" }).click();
    await page.getByText("HK:99001").waitFor({ state: "detached" });
    expect((await fetch(link)).status).toBe(404);
  });

  it("asks what a dropped file did not say, lets that be corrected, and refuses a file that is too large", async () => {
    const { page } = await open(`${server.origin}/library`, { viewport: { width: 390, height: 800 } });
    await signIn(page, "loader");
    await page.getByLabel("Choose files").waitFor();
    const dataTransfer = await page.evaluateHandle((limit) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(limit + 1)], "huge.pdf"));
      transfer.items.add(new File(["Notes on tea"], "<b>tea.txt"));
      return transfer;
    }, MAX_SERVER_FILE_BYTES);
    await page.dispatchEvent(".drop", "drop", { dataTransfer });
    await page.getByText(/over 20 MB.*folio ingest FILE --url/).waitFor();

    const job = page.getByRole("listitem").filter({ hasText: "<b>tea.txt" });
    await job.getByLabel("Market").selectOption("HK");
    await job.getByLabel("Stock code").fill("9997");
    await job.getByLabel("Report type").fill("someday");
    await job.getByRole("button", { name: "Load it as this" }).click();
    await job.getByText("'someday' is not a report type").waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await job.getByLabel("Report type").fill("FY2024");
    await job.getByRole("button", { name: "Load it as this" }).click();
    await page.getByText("HK:09997").click();
    const [{ id }] = await documentsOf("09997");

    await page.getByRole("button", { name: "Correct" }).click();
    await page.getByLabel("Report type").fill("2023h2");
    await page.getByRole("button", { name: "Load it as this" }).click();
    await page.getByRole("link", { name: "2023 Half-Year Report" }).waitFor();
    expect(await documentsOf("09997")).toMatchObject([{ id, reportType: "2023h2", isBest: true }]);
  });
});
