import { LibraryClient } from "../../scripts/library/client.ts";
import { ORIGIN, send } from "./worker.ts";

/** The real client, talking to the Worker under test. */
export function libraryClient(settings = {}) {
  return new LibraryClient(ORIGIN, undefined, (url, init) => send(url, init, settings));
}

/** `makeReport("US ZZAC 2024a4", ["page one", "page two"])`. */
export function makeReport(key, texts, { header = {}, analysis = {} } = {}) {
  const [market, stockCode, reportType] = key.split(" ");
  return {
    header: { market, stockCode, reportType, kind: "periodic_report", edition: "full", sourceHash: "0", ...header },
    analysis: { outline: { chapters: [], statements: [] }, tables: [], figures: [], missing: [], ...analysis },
    pages: texts.map((text) => ({ text, layout: [] })),
  };
}

/** Loads a report, and its company under `name` when one is given. */
export async function loadReport(key, texts, { name, settings, force, ...parts } = {}) {
  const report = makeReport(key, texts, parts);
  const client = libraryClient(settings);
  const { market, stockCode } = report.header;
  if (name) await client.putCompanies([{ market, stockCode, names: [{ name, kind: "given" }] }]);
  await client.putDocument(report, { force });
  return report;
}
