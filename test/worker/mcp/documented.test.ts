import { expect, it } from "vitest";
import manual from "../../../docs/tools.md?raw";
import { rpc } from "../../support/worker.ts";

const quoted = (text) => Array.from(text.matchAll(/`([^`]+)`/g), (match) => match[1]);
const section = (title) => manual.split(/^## /m).find((text) => text.startsWith(`${title}\n`)) ?? "";
const typeOf = ({ type, items }) => (type === "array" ? `${typeOf(items)}[]` : type);

/** The body rows of the table whose first heading is `heading`. */
function table(text, heading) {
  const block = text.split("\n\n").find((lines) => lines.startsWith(`| ${heading} |`)) ?? "";
  return block
    .split("\n")
    .slice(2)
    .map((line) => line.split("|").slice(1, -1));
}

function documented(title) {
  return table(section(title), "Parameter").flatMap(([names, type, required, meaning]) =>
    quoted(names).map((name) => ({ name, type: type.trim(), required: required.trim() === "yes", meaning })),
  );
}

function expectDocumented(tools, rows) {
  const live = tools.flatMap(({ inputSchema: { properties, required } }) =>
    Object.entries(properties).map(([name, schema]) => ({ name, schema, required: required.includes(name) })),
  );
  expect(new Set(rows.map(({ name }) => name))).toEqual(new Set(live.map(({ name }) => name)));
  for (const { name, schema, required } of live) {
    const row = rows.find((candidate) => candidate.name === name);
    expect(row).toMatchObject({ name, type: typeOf(schema), required });
    const choices = name === "chart_type" ? [] : ((schema.items ?? schema).enum ?? []);
    expect(quoted(row.meaning)).toEqual(expect.arrayContaining(choices));
  }
}

it("documents each report tool's parameters", async () => {
  const { tools } = await rpc("tools/list", {}, { path: "/mcp/reports", settings: { LOAD_ON_REQUEST: "US" } });
  expect(manual.match(/(?<=^## )[a-z]\w+/gm).toSorted()).toEqual(tools.map(({ name }) => name).toSorted());
  for (const tool of tools) expectDocumented([tool], documented(tool.name));
});

it("documents the chart tools, their types and their parameters", async () => {
  const { tools } = await rpc("tools/list", {}, { path: "/mcp/charts" });
  const types = table(section("Chart tools"), "Tool").map(([name, listed]) => [quoted(name)[0], quoted(listed)]);
  expect(types).toEqual(tools.map(({ name, inputSchema }) => [name, inputSchema.properties.chart_type?.enum ?? []]));
  expectDocumented(tools, documented("Chart tools"));
});
