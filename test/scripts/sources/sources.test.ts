import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { openSources, paceInMemory } from "../../../src/sources/sources.ts";
import { CONTACT, startStandIn } from "./stand-in/server.ts";

let standIn: Awaited<ReturnType<typeof startStandIn>>;
beforeAll(async () => {
  standIn = await startStandIn();
});
afterAll(() => standIn.stop());
beforeEach(() => standIn.reset());

const open = (market, options = {}) =>
  openSources({
    settings: standIn.env,
    secContact: async () => CONTACT,
    takeTurn: async () => {},
    maxBytes: 1_000_000,
    ...options,
  })(market);
const find = async (market, code, query = {}, options = {}) =>
  (await open(market, options)).findIssuer(code, { years: 1, ...query });
const listed = async (market, code, query) =>
  (await find(market, code, query)).filings.map((each) => `${each.publishedOn} ${each.reportType ?? each.kind}`);
const texts = async (filing) => (await filing.download()).map(({ bytes }) => new TextDecoder().decode(bytes));

describe("kinds beyond periodic reports", () => {
  it.each([
    ["CN-A", "609999", "summary", ["2025-08-28", "2025-03-28"]],
    ["CN-A", "609999", "earnings_release", ["2025-02-25"]],
    ["CN-A", "609999", "announcement", ["2025-09-05", "2025-07-10"]],
    ["CN-A", "609999", "other", ["2025-06-18", "2025-05-20"]],
    ["HK", "09998", "earnings_release", ["2025-03-19"]],
    ["HK", "09998", "announcement", ["2025-07-15"]],
    ["HK", "09998", "other", ["2025-06-20", "2025-06-02", "2025-04-09"]],
    ["US", "KITE-A", "current_report", ["2024-07-25", "2024-06-01"]],
    ["US", "KITE-A", "earnings_release", ["2024-07-25"]],
    ["US", "KITE-A", "other", ["2024-04-01"]],
    ["US", "FARZ", "current_report", ["2025-08-01"]],
  ])("%s %s has its %s listed after the reports", async (market, code, kind, days) => {
    const reports = await listed(market, code, {});
    expect(await listed(market, code, { kinds: [kind] })).toEqual([...reports, ...days.map((day) => `${day} ${kind}`)]);
  });

  it("brings an 8-K with its exhibits, and an earnings release as the exhibit alone", async () => {
    const { filings } = await find("US", "KITE-A", { kinds: ["current_report", "earnings_release"] });
    const [form, release] = filings.filter(({ publishedOn }) => publishedOn === "2024-07-25");
    expect(await texts(form)).toEqual([expect.stringContaining("the 8-K for"), expect.stringContaining("EX-99.1")]);
    expect(await texts(release)).toEqual([expect.stringContaining("EX-99.1")]);
  });
});

it.each([
  ["CN-A", "609999", "2023-03-30", "2024-05-10", ["2024-03-29 2023a4", "2023-03-30 2022a4"]],
  ["CN-A", "609999", "2025-07-10", "2025-08-28", ["2025-08-28 2025h2", "2025-07-10 announcement"]],
  ["HK", "09998", "2024-01-01", "2025-04-07", ["2024-04-08 2023a4"]],
  ["HK", "09998", "2025-07-15", undefined, ["2025-08-26 2025h2", "2025-07-15 announcement"]],
  ["US", "KITE-A", "2016-01-01", "2016-12-31", ["2016-02-20 2015a4"]],
  ["US", "KITE-A", undefined, "2024-06-30", ["2024-02-20 2023a4", "2024-06-01 current_report"]],
])("%s %s gives what was published from %s to %s", async (market, code, publishedFrom, publishedTo, expected) => {
  const kinds = ["announcement", "current_report"];
  expect(await listed(market, code, { publishedFrom, publishedTo, kinds })).toEqual(expected);
});

describe("the services' own ways", () => {
  it("Beijing's list is asked for again with the cookie that its redirect gave", async () => {
    const beijing = (await open("CN-A")).companyLists.at(-1);
    expect((await beijing.download()).map(({ stockCode }) => stockCode)).toEqual(["920997", "920998"]);
    expect(standIn.requests.map(({ method, query }) => `${method} ${query.page}`)).toEqual([
      "POST 0",
      "POST 0",
      "POST 1",
    ]);
  });

  it("a delisted Hong Kong issuer is found, and a cancelled filing is passed over", async () => {
    expect(await listed("HK", "09995", {})).toEqual(["2012-04-20 2011a4"]);
    expect(await listed("HK", "09998", { annualOnly: true })).toEqual(["2025-04-08 2024a4"]);
  });

  it("a ticker under a new CIK reports its shortfall, and the former CIK is accepted", async () => {
    expect((await find("US", "OILZ", { years: 3 })).shortfall).toMatchObject({
      error: "The SEC holds none of the 3 annual reports asked for under CIK 9900009.",
      isSevere: true,
    });
    expect(await find("US", "CIK9900010")).toMatchObject({
      companies: [{ stockCode: "CIK9900010", issuerId: "cik:9900010", names: [{ name: "Fictional OLDOIL Inc." }, {}] }],
      filings: [{ reportType: "2024a4" }],
      shortfall: undefined,
    });
    expect((await find("US", "CIK9900002")).companies).toMatchObject([{ stockCode: "MARTZ" }]);
  });

  it("industry and region come with the lists and the SEC's record", async () => {
    const lists = await Promise.all((await open("CN-A")).companyLists.slice(1).map((list) => list.download()));
    const companies = [...lists.map(([first]) => first), ...(await find("US", "MARTZ")).companies];
    expect(companies.map(({ industry, region }) => `${industry} ${region}`).slice(1)).toEqual([
      ...["交通运输、仓储和邮政业 广西", "房地产 广东", "专用设备制造业 北京", "Toys & Sporting Goods OR"],
    ]);
  });
});

describe("every request", () => {
  it("stays on the source's own hosts, redirects included", async ({ onTestFinished }) => {
    const elsewhere = await startStandIn();
    onTestFinished(elsewhere.stop);
    const [filing] = (await find("CN-A", "920997")).filings;
    standIn.fail(/finalpage/, (response) => response.writeHead(302, { location: `${elsewhere.origin}/a.pdf` }).end());
    await expect(filing.download()).rejects.toThrow(
      `cninfo points to ${elsewhere.origin}, which is not one of its own`,
    );
    expect(elsewhere.requests).toEqual([]);
  });

  it("follows a redirect within them", async () => {
    const [filing] = (await find("CN-A", "920997")).filings;
    standIn.fail(/finalpage/, "endless redirect", 2);
    expect(await texts(filing)).toEqual([expect.stringContaining("%PDF-")]);
  });

  it("is refused at a declared size over the limit, without waiting for the body", async () => {
    standIn.fail(/szse_stock/, (response) => response.writeHead(200, { "content-length": 3 << 20 }).flushHeaders());
    await expect(find("CN-A", "920997", {}, { maxBytes: 2 << 20 })).rejects.toThrow("is over 2 MB");
  });

  it("is refused when a body of no declared size passes the limit", async () => {
    standIn.fail(/szse_stock/, "no length");
    await expect(find("CN-A", "920997", {}, { maxBytes: 100 })).rejects.toThrow("the limit for a download");
  });

  it("waits for the caller's pace-keeper", async () => {
    const turns = [];
    await find("US", "MARTZ", {}, { takeTurn: async (...turn) => turns.push([...turn, standIn.requests.length]) });
    expect(turns).toEqual([
      ["SEC EDGAR", 125, 0],
      ["SEC EDGAR", 125, 1],
    ]);
  });

  it("waits in memory only for its own service", async () => {
    const takeTurn = paceInMemory();
    const order = [];
    await Promise.all(["slow", "slow", "other"].map((name) => takeTurn(name, 30).then(() => order.push(name))));
    expect(order).toEqual(["slow", "other", "slow"]);
  });
});
