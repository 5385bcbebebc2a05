import type { Page } from "playwright-core";
import { afterAll, afterEach, describe, it } from "vitest";
import { findBrowser, launchBrowser, NO_BROWSER } from "../../scripts/dev/shared/chromium.ts";

const DESKTOP = { width: 1100, height: 800 };

/** Leaves nothing of a test in a page that the next one will use. */
async function forgetTest(page: Page) {
  for (const event of ["console", "pageerror", "request", "dialog"]) page.removeAllListeners(event);
  for (const other of page.context().pages()) if (other !== page) await other.close();
  // A page with no origin of its own has no storage, and throws when asked for it.
  await page.evaluate("try { localStorage.clear(); sessionStorage.clear(); } catch {}");
  await Promise.all([page.unrouteAll(), page.context().clearCookies(), page.mouse.move(0, 0)]);
  await page.goto("about:blank");
}

/**
 * A suite that needs Chromium. Without one it says that it was skipped, or fails under FOLIO_REQUIRE_BROWSER=1.
 * `open(url?, contextOptions?)` gives a page that is cleared after the test, with the console errors and uncaught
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
    /** A new context costs a second of CPU, so tests share one page, and with it the browser's compiled scripts. */
    let shared: Page | undefined;
    let isSharedTaken = false;

    async function newPage(options) {
      launching ??= launchBrowser();
      const context = await (await launching).newContext({ viewport: DESKTOP, ...options });
      context.setDefaultTimeout(20_000);
      return context.newPage();
    }

    async function pageFor(options) {
      const { viewport = DESKTOP, colorScheme = "light", ...ofContext } = options;
      if (isSharedTaken || Object.keys(ofContext).length > 0) return newPage(options);
      isSharedTaken = true;
      shared ??= await newPage({});
      await Promise.all([shared.setViewportSize(viewport), shared.emulateMedia({ colorScheme })]);
      return shared;
    }

    afterEach(async () => {
      for (const context of (await launching)?.contexts() ?? []) {
        if (context !== shared?.context()) await context.close();
      }
      if (shared && isSharedTaken) await forgetTest(shared);
      isSharedTaken = false;
    });
    afterAll(async () => (await launching)?.close());

    define(async (url, options = {}) => {
      const page = await pageFor(options);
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
