import { afterAll, beforeAll } from "vitest";
import { reportName } from "../../../scripts/library/selection.ts";
import { runFolio } from "../../support/command.ts";
import { startTestServer } from "../../support/server.ts";
import { startStandIn } from "../sources/stand-in/server.ts";

/** A server and the sources' stand-in for one test file, with the real command pointed at both. */
export function useLibrary() {
  const library = {
    server: undefined,
    sources: undefined,
    run: (args, env = {}) =>
      runFolio([...args, "--url", library.server.origin], { env: { ...library.sources.env, ...env } }),
    ingest: (...args) => library.run(["ingest", ...args]),
    headers: () => library.server.library.listReports(),
    names: async (pattern = /./) => (await library.headers()).map(reportName).filter((name) => pattern.test(name)),
    /** The text of every page, through the MCP tool. */
    async text(name) {
      const [market, stockCode, reportType] = name.split(/[: ]/);
      return (await library.server.call("getFinancialReportPages", { market, stockCode, reportType, startPage: 1 }))[0];
    },
    company: async (market, query) =>
      JSON.parse((await library.server.call("searchCompanyInfo", { market, query }))[0])[0],
    async empty() {
      const client = library.server.library;
      await Promise.all((await client.listDocuments()).map(({ id }) => client.removeDocument(id)));
    },
  };
  beforeAll(async () => {
    [library.server, library.sources] = await Promise.all([startTestServer(), startStandIn()]);
  });
  afterAll(() => Promise.all([library.server?.stop(), library.sources?.stop()]));
  return library;
}
