import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, afterEach, describe, it } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const MISSING = "Chromium was not found: put it on PATH, or give its full path in FOLIO_BROWSER";

/** `FOLIO_BROWSER`, or else the first Chromium on PATH. */
export function findBrowser(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return (process.env.FOLIO_BROWSER ? [process.env.FOLIO_BROWSER] : onPath).find((path) => existsSync(path));
}

export function launchBrowser() {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(`${MISSING}.`);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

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
    if (!required) process.stderr.write(`Skipped the browser tests of "${name}". ${MISSING}.\n`);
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
