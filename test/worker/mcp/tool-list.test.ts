import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, it } from "vitest";
import { loadReport } from "../../support/library.ts";
import { failure, rpc } from "../../support/worker.ts";

const listAt = (path) => rpc("tools/list", {}, { path, settings: { LOAD_ON_REQUEST: "US" } });
const namesAt = async (path) => (await listAt(path)).tools.map(({ name }) => name);

it.each([
  ["/mcp/charts", 3200],
  ["/mcp", 6000],
])("keeps the list of %s within %i tokens", async (path, most) => {
  expect(countTokens(JSON.stringify(await listAt(path)))).toBeLessThanOrEqual(most);
});

it("keeps the tools for figures and search within their shares", async () => {
  const { tools } = await listAt("/mcp/reports");
  const tokensOf = (name) => countTokens(JSON.stringify(tools.find((tool) => tool.name === name)));
  expect(tokensOf("financialKeywordSearch")).toBeLessThanOrEqual(380);
  expect(tokensOf("searchCompanyInfo")).toBeLessThanOrEqual(160);
  expect(tokensOf("screenCompanies")).toBeLessThanOrEqual(380);
  expect(tokensOf("getFinancialMetrics")).toBeLessThanOrEqual(560);
});

it("offers each family at an endpoint of its own", async () => {
  const [reports, charts] = [await namesAt("/mcp/reports"), await namesAt("/mcp/charts")];
  expect([reports.length, charts.length]).toEqual([9, 9]);
  expect(await namesAt("/mcp")).toEqual([...reports, ...charts]);
});

it("offers loading only when the operator has named markets", async () => {
  expect(await namesAt("/mcp/reports")).toContain("loadFinancialReports");
  expect(JSON.stringify(await rpc("tools/list"))).not.toContain("loadFinancialReports");
});

it.each([
  ["getFinancialMetrics", { stockCodes: ["ZZNO"], metrics: ["revenue"] }],
  ["getFinancialMetrics", { stockCodes: ["ZZTL"], metrics: ["revenue"], reportTypes: ["2001a4"] }],
  ["getFinancialTable", { stockCode: "ZZTL", table: "cash_flow", reportTypes: ["2001a4"] }],
  ["screenCompanies", { market: "US", reportType: "2001a4", metrics: ["revenue"] }],
  ["financialKeywordSearch", { keywords: ["kite"], reportType: "2001a4" }],
  ["compareReports", { stockCode: "ZZTL", section: "Item 1" }],
])("points to loading, when it is offered, from %s %j", async (name, args) => {
  await loadReport("US ZZTL 2024a4", ["Kites"]);
  const { suggestion } = await failure(name, args, { settings: { LOAD_ON_REQUEST: "US" } });
  expect(suggestion).toContain("loadFinancialReports");
});

/** "number[][]" and the like, for a node that uses no keyword that some model vendor refuses. */
function typeOf({ type, items, description: _description, enum: _values, ...others }) {
  expect(others).toEqual({});
  return type === "array" ? `${typeOf(items)}[]` : type;
}

it("publishes every tool in the form that all model vendors accept", async () => {
  for (const { name, title, description, annotations, inputSchema } of (await listAt("/mcp")).tools) {
    expect({ title, description, annotations, inputSchema }, name).toEqual({
      title: expect.stringMatching(/\w/),
      description: expect.stringMatching(/^.{20,1024}$/s),
      annotations: {
        readOnlyHint: expect.any(Boolean),
        idempotentHint: expect.any(Boolean),
        destructiveHint: false,
        openWorldHint: name === "loadFinancialReports",
      },
      inputSchema: { type: "object", properties: expect.any(Object), required: expect.any(Array) },
    });
    expect(Object.keys(inputSchema.properties)).toEqual(expect.arrayContaining(inputSchema.required));
    for (const [parameter, schema] of Object.entries(inputSchema.properties)) {
      expect(typeOf(schema), `${name} ${parameter}`).toMatch(
        /^((string|number|integer|boolean)(\[\])?|number\[\]\[\])$/,
      );
      expect(schema.description, `${name} ${parameter}`).toMatch(/Example: \S.*$/);
    }
  }
});
