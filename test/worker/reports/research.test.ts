import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { loadReport } from "../../support/library.ts";
import { failure, rpc, send } from "../../support/worker.ts";

const path = "/mcp/research";

async function call(name, args, settings?) {
  const { content, structuredContent } = await rpc("tools/call", { name, arguments: args }, { path, settings });
  expect(content).toEqual([{ type: "text", text: JSON.stringify(structuredContent) }]);
  return structuredContent;
}

const titles = async (query) => (await call("search", { query })).results.map(({ title }) => title);

beforeAll(async () => {
  const pages = (year) => [
    "What we do: the company reports in a year.",
    `Capital expenditures\t${year}`,
    "Net income rose. Tariffs may raise our costs.",
  ];
  for (const type of ["2023a4", "2024a4", "2024h2"])
    await loadReport(`US ZKW ${type}`, pages(type), { name: "Kite Works Holdings" });
  await loadReport("US ZNP 2024a4", pages("other"), {
    name: "Net Pixie",
    header: { sourceUrl: "https://example.com/a.pdf" },
  });
  await loadReport("CN-A 999872 2024a4", ["公司简介", "研发费用\t1,200\t900"], { name: "幻海风筝" });
});

it("offers only search and fetch, read-only and with their output schemas", async () => {
  const { tools } = await rpc("tools/list", {}, { path });
  expect(
    tools.map(({ name, annotations, inputSchema, outputSchema }) => [
      name,
      annotations.readOnlyHint,
      inputSchema.required,
      outputSchema.required,
    ]),
  ).toEqual([
    ["search", true, ["query"], ["results"]],
    ["fetch", true, ["id"], ["id", "title", "url", "text", "metadata"]],
  ]);
  expect(JSON.stringify(await rpc("tools/list"))).not.toContain('"fetch"');
});

it.each([
  ["What was Kite Works' capex in FY2023?", "Kite Works Holdings 2023 Annual Report, page 2"],
  ["ZKW Q2 2024 capital expenditure", "Kite Works Holdings 2024 Half-Year Report, page 2"],
  ["Net income of Kite Works in 2024", "Kite Works Holdings 2024 Annual Report, page 3"],
  ["How do tariffs affect net pixie?", "Net Pixie 2024 Annual Report, page 3"],
  ["幻海风筝2024年的研发费用是多少？", "幻海风筝 2024 Annual Report, page 2"],
  ["R&D expenses of 999872 in 2019", "幻海风筝 2024 Annual Report, page 2"],
])("answers %s", async (question, title) => {
  expect(await titles(question)).toEqual([title]);
});

it("gives each named company a turn, and searches them all when none is named", async () => {
  const both = ["Kite Works Holdings 2024 Annual Report, page 3", "Net Pixie 2024 Annual Report, page 3"];
  expect(await titles("Compare Kite Works and Net Pixie on tariffs, 2024")).toEqual(both);
  expect((await titles("Who talks about tariffs in 2024?")).sort()).toEqual(both);
  expect(await titles("Who talks about tariffs?")).toHaveLength(4);
});

it("links each result to its page, which fetch reads with its neighbours' ids", async () => {
  const [{ id, url }] = (await call("search", { query: "Kite Works 2023 capex" })).results;
  expect(await (await send(url)).text()).toMatch(/<mark[^>]*>Capital expenditures/);
  const page = await call("fetch", { id });
  expect(page).toMatchObject({
    id,
    text: "Capital expenditures\t2023a4",
    metadata: { stockCode: "ZKW", reportType: "2023a4" },
  });
  expect((await call("fetch", { id: page.metadata.nextId })).text).toContain("Tariffs");
  for (const bad of [id.replace(":2", ":4"), "3"])
    expect((await failure("fetch", { id: bad }, { path })).suggestion).toContain("Call search");
  const { results } = await call("search", { query: "Net Pixie tariffs" }, { SOURCE_LINKS: "false" });
  expect(results[0].url).toBe("https://example.com/a.pdf");
});

it("takes any text as a question", async () => {
  const question = fc
    .oneof(fc.string({ minLength: 1 }), fc.string({ unit: "grapheme", minLength: 1 }))
    .filter((text) => text.trim() !== "");
  await fc.assert(
    fc.asyncProperty(question, async (query) => void (await titles(query))),
    { seed: 16, numRuns: 40 },
  );
});
