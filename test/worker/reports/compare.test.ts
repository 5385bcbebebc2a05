import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { beforeAll, expect, it } from "vitest";
import { libraryClient, loadReport } from "../../support/library.ts";
import { call, failure, send } from "../../support/worker.ts";

const compare = async (args, options?) =>
  JSON.parse((await call("compareReports", { section: "risk factors", ...args }, options))[0]);

function load(key, business, risks) {
  const chapters = [
    { title: "Item 1. Business", page: 1 },
    { title: "Item 1A. Risk Factors", page: 1 },
    { title: "Item 2. Properties", page: 2 },
  ];
  const pages = [
    `Item 1. Business\n${business}\nItem 1A. Risk Factors\nWind may fail.`,
    `${risks}\nPART II\nItem 2. Properties\n${business}`,
  ];
  return loadReport(key, pages, { analysis: { outline: { chapters, statements: [] } } });
}

beforeAll(async () => {
  await load("US ZCA 2022a4", "We began.", "Nothing yet.");
  await load("US ZCA 2023a4", "We make kites.", "We buy string from two mills in the north.\nMoths eat paper.");
  await load(
    "US ZCA 2024a4",
    "We make drones.",
    "We buy string from three mills in the north.\nA new rival sells <script>cheap</script> drones in every one of our markets.",
  );
});

it("compares one chapter of the last two annual reports, largest change first", async () => {
  const { counts, changes, from, to } = await compare({ stockCode: "ZCA" });
  expect([from.reportType, to.reportType, counts]).toEqual([
    "2023a4",
    "2024a4",
    { added: 1, removed: 1, changed: 1, unchanged: 1 },
  ]);
  expect(changes).toEqual([
    { change: "added", text: expect.stringContaining("A new rival"), fromPage: null, toPage: 2 },
    { change: "removed", text: "Moths eat paper.", fromPage: 2, toPage: null },
    {
      change: "changed",
      text: expect.stringContaining("three mills"),
      before: expect.stringContaining("two mills"),
      fromPage: 2,
      toPage: 2,
    },
  ]);
  expect((await compare({ stockCode: "ZCA", to: "FY2023" })).from.reportType).toBe("2022a4");
});

it("keeps a reply within about 4,000 tokens, and reads on from an offset", async () => {
  const risks = Array.from(
    { length: 200 },
    (_, at) => `• Risk number ${at} is that the wind may blow from another side than we had planned for.`,
  );
  await load("US ZCB 2023a4", "", "");
  await load("US ZCB 2024a4", "", risks.join("\n"));
  const seen = [];
  for (let offset = 0; offset !== undefined; ) {
    const reply = await compare({ stockCode: "ZCB", offset });
    expect(countTokens(JSON.stringify(reply))).toBeLessThan(4200);
    seen.push(...reply.changes.map(({ text }) => text));
    offset = reply.nextOffset;
  }
  expect(seen.sort()).toEqual(risks.sort());
});

it("serves a redline in which the reports' text stays text, and which opens nothing else", async () => {
  const { url } = await compare({ stockCode: "ZCA" }, { settings: { LINK_SECRET: "secret" } });
  const page = await (await send(url)).text();
  expect(page).toContain("<del>two </del><ins>three </ins>");
  expect(page).toContain("&#60;script&#62;cheap");
  expect(page).not.toContain("We make");
  for (const altered of [
    url.replace("risk+factors", "business"),
    url.replace(/sig=\w+/, ""),
    url.replace("/changes", ""),
  ]) {
    expect((await send(altered)).status).toBe(403);
  }
  const settings = { SOURCE_LINKS: "false" };
  expect([(await send(url, {}, settings)).ok, (await compare({ stockCode: "ZCA" }, { settings })).url]).toEqual([
    false,
    undefined,
  ]);
});

it("ends its link when a report is removed, and names what can be compared", async () => {
  await load("US ZCC 2023a4", "", "");
  const { header } = await load("US ZCC 2024a4", "", "");
  const { url } = await compare({ stockCode: "ZCC" });
  expect((await failure("compareReports", { stockCode: "ZCC", section: "Item 9" })).suggestion).toContain(
    "Item 2. Properties",
  );
  await libraryClient().removeReport(header);
  expect((await send(url)).status).toBe(404);
  expect((await failure("compareReports", { stockCode: "ZCC", section: "Item 1A" })).suggestion).toContain(
    "loaded: 2023a4",
  );
  expect((await failure("compareReports", { stockCode: "ZCC", section: "x", to: "soon" })).error).toContain("'to'");
});
