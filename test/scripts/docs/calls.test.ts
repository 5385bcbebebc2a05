import { readdirSync, readFileSync } from "node:fs";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, expect, it } from "vitest";
import { textsOf } from "../../../scripts/server/mcp-client.ts";
import { runFolio } from "../../support/command.ts";
import { startTestServer } from "../../support/server.ts";

/** `getFinancialTable {"stockCode": "SAMPLE"}`, which may go on over indented lines. */
const CALL = /^([a-z]\w+) +(\{.*(?:\n +.*)*)/gm;
const FENCED_BLOCK = /^```(\w*)\n([\s\S]*?)\n```$/gm;
const REPLY_LANGUAGES = ["json", "text", ""];
const RESEARCH_TOOLS = ["search", "fetch"];
/** It downloads from the sources, so test/scripts/loading tries it against their stand-ins. */
const NEEDS_SOURCES = "loadFinancialReports";

/** Each block of calls on a page, with the replies shown between it and the next heading or call. */
function examplesOf(path) {
  const examples = [];
  for (const section of readFileSync(path, "utf8")
    .replaceAll("\r\n", "\n")
    .split(/^#{2,} /m)) {
    let example = null;
    for (const [, language, text] of section.matchAll(FENCED_BLOCK)) {
      const calls = Array.from(text.matchAll(CALL), ([, name, json]) => ({ name, json }));
      if (calls.length > 0) {
        example = { calls, shown: [] };
        examples.push(example);
      } else if (REPLY_LANGUAGES.includes(language)) example?.shown.push(text);
    }
  }
  return examples.filter(({ calls }) => calls.every(({ name }) => name !== NEEDS_SOURCES));
}

/** Leaves out spacing, and what differs from store to store. */
const normalise = (text) =>
  text
    .replace(/http:\/\/(localhost|127\.0\.0\.1):\d+/g, "http://localhost")
    .replace(/doc_[0-9a-f]{12}/g, "doc_id")
    .replace(/\s/g, "");

/** Matches a whole reply. An ellipsis stands for anything, but inside a JSON string only for a part of that string. */
function patternOf(shown) {
  const escaped = normalise(shown).replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const withStrings = escaped.replace(/"[^"]*"/g, (quoted) => quoted.replaceAll("…", '[^"]*'));
  return new RegExp(`^${withStrings.replaceAll("…", ".*?")}$`);
}

const pages = ["README.md", "README.zh-CN.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => ({ path, examples: examplesOf(path) }))
  .filter(({ examples }) => examples.length > 0);

let server: Awaited<ReturnType<typeof startTestServer>>;
const research = new Client({ name: "manual", version: "1" });

beforeAll(async () => {
  server = await startTestServer();
  const samples = ["scripts/samples/reports.csv", "--companies", "scripts/samples/companies.csv"];
  const loaded = await runFolio(["ingest", ...samples, "--readers", "1", "--url", server.origin]);
  expect(loaded.exitCode, loaded.all).toBe(0);
  await research.connect(new StreamableHTTPClientTransport(new URL("/mcp/research", server.origin)));
});

afterAll(async () => {
  await research.close();
  await server.stop();
});

it("finds the guide's calls, and a reply under each", () => {
  const examples = examplesOf("docs/guide.md");
  expect(examples.length).toBeGreaterThanOrEqual(10);
  expect(examples.filter(({ shown }) => shown.length === 0)).toEqual([]);
});

it.each([
  ['{"id": "d_…", "value": 12}', true],
  ['{…, "value": 12}', true],
  ['{"id": "d_…", "value": 1}', false],
  ['{"id": "d_…"}', false],
  ['{"value": 12}', false],
])("holds %s to a reply: %s", (shown, isMatch) => {
  expect(patternOf(shown).test('{"id":"d_1","value":12}')).toBe(isMatch);
});

it.each(pages)("$path shows what its calls give on the samples", async ({ examples }) => {
  let latestDataId = "";
  for (const { calls, shown } of examples) {
    const replies = [];
    for (const { name, json } of calls) {
      const client = RESEARCH_TOOLS.includes(name) ? research : server.mcp;
      const args = JSON.parse(json.replace(/"(d_)?…"/, `"${latestDataId}"`));
      const result = await client.callTool({ name, arguments: args });
      const texts = textsOf(result);
      const showsFailure = shown.some((text) => text.startsWith('{"error"'));
      expect.soft(Boolean(result.isError), `${name} ${json} gave ${texts[0]}`).toBe(showsFailure);
      latestDataId = texts.join().match(/(?<="data_id":")d_\w+/)?.[0] ?? latestDataId;
      replies.push(...texts);
    }
    for (const text of shown) {
      const isShownTruly = replies.some((reply) => patternOf(text).test(normalise(reply)));
      expect.soft(isShownTruly, `The page shows\n${text}\nbut the reply is\n${replies.join("\n")}\n`).toBe(true);
    }
  }
});
