import { expect, it } from "vitest";
import { rpc } from "../../support/worker.ts";

it("puts the arguments into the prompt", async () => {
  const { messages } = await rpc("prompts/get", { name: "company_trend", arguments: { company: "Example Tea" } });
  expect(messages[0].content.text).toContain("revenue and gross margin of Example Tea.");
});

it("names only tools that exist in its instructions, and those for figures before search", async () => {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const named = (await rpc("initialize", hello)).instructions.match(/\b[a-z]+(?:[A-Z][a-z]+)+\b/g);
  const tools = (await rpc("tools/list")).tools.map((tool) => tool.name);
  expect([...tools, "matchMode"]).toEqual(expect.arrayContaining(named));
  expect(named.join(" ")).toMatch(/getFinancialMetrics.*screenCompanies.*listFinancialReports.*financialKeywordSearch/);
});

it.each([
  ["/mcp", ["company_trend", "compare_companies", "cited_answer"]],
  ["/mcp/reports", ["cited_answer"]],
])("offers prompts at %s that name only its own tools", async (path, names) => {
  const { prompts } = await rpc("prompts/list", {}, { path });
  const tools = (await rpc("tools/list", {}, { path })).tools.map((tool) => tool.name);
  expect(prompts.map((prompt) => prompt.name)).toEqual(names);
  for (const prompt of prompts) {
    const required = prompt.arguments.filter((argument) => argument.required).map(({ name }) => [name, "x"]);
    const { messages } = await rpc(
      "prompts/get",
      { name: prompt.name, arguments: Object.fromEntries(required) },
      { path },
    );
    const { text } = messages[0].content;
    expect(text).not.toContain("undefined");
    expect(tools).toEqual(expect.arrayContaining(text.match(/\b[a-z]+(?:[A-Z][a-z]+)+\b/g)));
  }
});
