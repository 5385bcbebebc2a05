import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

const DISABLED_FEATURES = [
  // Chromium prepares its address bar's pop-up for every context, which costs a second of CPU even when headless.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // This list replaces Playwright's own, so it repeats those that drop input, rewrite addresses or use the network.
  "PaintHolding",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "PreconnectToSearch",
  "AimEnabled",
  "MediaRouter",
];

export const NO_BROWSER = "Chromium was not found: put it on PATH, or give its full path in FOLIO_BROWSER.";

/** `FOLIO_BROWSER`, or else the first Chromium on PATH. */
export function findBrowser(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return (process.env.FOLIO_BROWSER ? [process.env.FOLIO_BROWSER] : onPath).find((path) => existsSync(path));
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) throw new Error(NO_BROWSER);
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--disable-features=${DISABLED_FEATURES}`],
  });
}
