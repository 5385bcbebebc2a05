import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

/** A folder that lasts as long as the test file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "folio-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function fictionalReport(name, texts, sourceHash = name) {
  const [market, stockCode, reportType] = name.split(/[: ]/);
  return {
    header: { market, stockCode, reportType, kind: "periodic_report", edition: "full", sourceHash },
    analysis: { outline: { chapters: [], statements: [] }, tables: [], figures: [], missing: [] },
    pages: texts.map((text) => ({ text, layout: [[10, 9, 20, 300]] })),
  };
}
