import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Client } from "@modelcontextprotocol/client";
import type { Company } from "../../../src/core/company.ts";
import { displayName } from "../../../src/core/company-names.ts";
import { readCompanyList } from "../../ingest/company-lists.ts";
import { LibraryClient } from "../../library/client.ts";
import { callTool, connectMcp } from "../../server/mcp-client.ts";
import { startTemporaryServer } from "../../server/temporary-server.ts";
import { type BenchOptions, medianTimes, report, reportRatio } from "../shared/measure.ts";
import { type Material, readMaterial } from "./library.ts";

const ROUNDS = 400;

async function readCompanies(corpus: string | undefined, { reports }: Material): Promise<Company[]> {
  if (!corpus)
    return reports.map(({ header: { market, stockCode } }) => ({
      market,
      stockCode,
      names: [{ name: `Invented ${stockCode}`, kind: "given" }],
    }));
  const folder = join(corpus, "companies");
  return (await Promise.all((await readdir(folder)).map((name) => readCompanyList(join(folder, name))))).flat();
}

async function measureCalls(client: Client, { searches }: Material, companies: Company[]): Promise<void> {
  const pick = <Item>(items: Item[], round: number): Item => items[(round * 7919) % items.length] as Item;
  const keyOf = (round: number): object => {
    const { market, stockCode, reportType } = pick(searches, round);
    return { market, stockCode, reportType };
  };
  const { ping, ...calls } = await medianTimes(
    {
      ping: () => client.ping(),
      "scoped search": (round) => {
        const { keywords, matchMode } = pick(searches, round);
        return callTool(client, "financialKeywordSearch", { ...keyOf(round), keywords, matchMode });
      },
      "page read": (round) =>
        callTool(client, "getFinancialReportPages", { ...keyOf(round), startPage: 1 + (round % 20) }),
      "company lookup": (round) => {
        const company = pick(companies, round);
        return callTool(client, "searchCompanyInfo", { query: displayName(company), market: company.market });
      },
    },
    ROUNDS,
  );
  for (const [name, time] of Object.entries(calls)) reportRatio(`median ${name}, against a ping`, time, ping, "ms", 3);
}

async function compareAnswers(clients: Client[], { searches }: Material): Promise<void> {
  const calls = searches.flatMap(({ market, stockCode, reportType, keywords, matchMode }) => [
    { market, stockCode, reportType, keywords, matchMode },
    { market, stockCode, keywords, matchMode },
    { reportType, keywords, matchMode, size: 20 },
  ]);
  let same = 0;
  for (const args of calls) {
    const answers = await Promise.all(clients.map((client) => callTool(client, "financialKeywordSearch", args)));
    // The links differ from one server to another.
    const withoutLinks = answers.map(([text, details = "{}"]) => `${text} ${JSON.parse(details).total}`);
    if (new Set(withoutLinks).size === 1) same++;
  }
  report("three databases against one", `${same} of ${calls.length} searches the same`, {
    text: "all",
    met: same === calls.length,
  });
}

export async function run({ corpus }: BenchOptions): Promise<void> {
  const material = await readMaterial(corpus);
  const companies = await readCompanies(corpus, material);
  const servers = [await startTemporaryServer(), await startTemporaryServer({ databases: 3 })];
  try {
    for (const [at, { origin }] of servers.entries()) {
      const library = new LibraryClient(origin);
      await library.putCompanies(companies);
      // The second store is filled backwards, since the order of loading must not show in an answer either.
      for (const loaded of at === 0 ? material.reports : material.reports.toReversed())
        await library.putDocument(loaded);
    }
    const clients = await Promise.all(servers.map(({ origin }) => connectMcp(origin)));
    await measureCalls(clients[0] as Client, material, companies);
    await compareAnswers(clients, material);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}
