import { afterAll, afterEach, describe, it } from "vitest";
import { findBrowser, launchBrowser, NO_BROWSER } from "../../scripts/dev/shared/chromium.ts";

/**
 * A suite that needs Chromium. Without one it says that it was skipped, or fails under FOLIO_REQUIRE_BROWSER=1.
 * `open(url?, contextOptions?)` gives a page that is closed after the test, with the console errors and uncaught
 * exceptions (`errors`) and the addresses (`requests`) seen so far.
 *
 *     describeInBrowser("the page", (open) => {
 *       it("draws", async () => {
 *         const { page, errors } = await open(link, { colorScheme: "dark" });
 *       });
 *     });
 */
export function describeInBrowser(name, define) {
  if (!findBrowser()) {
    const required = process.env.FOLIO_REQUIRE_BROWSER === "1";
    // Straight to stderr, since the reporter hides the console of tests that do not fail.
    if (!required) process.stderr.write(`Skipped the browser tests of "${name}". ${NO_BROWSER}\n`);
    it.skipIf(!required)(name, () => launchBrowser());
    return;
  }
  describe(name, () => {
    let launching: ReturnType<typeof launchBrowser> | undefined;
    afterEach(async () => {
      for (const context of (await launching)?.contexts() ?? []) await context.close();
    });
    afterAll(async () => (await launching)?.close());

    define(async (url, options = {}) => {
      launching ??= launchBrowser();
      const context = await (await launching).newContext({ viewport: { width: 1100, height: 800 }, ...options });
      context.setDefaultTimeout(20_000);
      const page = await context.newPage();
      const errors = [];
      const requests = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("request", (request) => requests.push(request.url()));
      if (url) await page.goto(url);
      return { page, errors, requests };
    });
  });
}
