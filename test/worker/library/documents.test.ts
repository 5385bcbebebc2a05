import { env } from "cloudflare:workers";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import worker from "../../../dist/test-worker/index.js";
import { sha256 } from "../../../src/core/digest.ts";
import { NO_COPY } from "../../../src/core/upload.ts";
import { buildIndex } from "../../../src/search/index/build-index.ts";
import { libraryClient, loadReport, makeReport } from "../../support/library.ts";
import { call, failure, send } from "../../support/worker.ts";

const library = libraryClient();
const json = async (tool, args) => JSON.parse((await call(tool, args))[0]);
const count = (table) => env.DB.prepare(`SELECT count(*) AS n FROM ${table}`).first("n");
const firstPage = async (stockCode, reportType) =>
  (await call("getFinancialReportPages", { stockCode, reportType, startPage: 1 }))[0].split("\n")[3];

/** A document whose one page, and whose hash, is its nickname. */
const edition = (key, nickname, header = {}) =>
  makeReport(key, [nickname], { header: { sourceHash: nickname, ...header } });

const EDITIONS = {
  correction: { edition: "corrected" },
  original: { edition: "full" },
  scan: { edition: "full", unreadablePages: [1] },
  amendment: { edition: "amendment" },
  summary: { kind: "summary", edition: "partial" },
  release: { kind: "earnings_release", edition: "partial" },
};

describe("a period", () => {
  it("stands for its best document in any order of loading, and for the next when that is removed", async () => {
    const orders = fc.sample(fc.shuffledSubarray(Object.keys(EDITIONS), { minLength: 6 }), { seed: 1, numRuns: 3 });
    for (const [at, order] of orders.entries()) {
      const ids = {};
      for (const name of order)
        ids[name] = (await library.putDocument(edition(`US ZDA 201${at}a4`, name, EDITIONS[name]))).id;
      expect(await firstPage("ZDA", ids.summary)).toBe("summary");
      for (const name of Object.keys(EDITIONS)) {
        expect(await firstPage("ZDA", `201${at}a4`)).toBe(name);
        await library.removeDocument(ids[name]);
      }
    }
  });

  it("takes the later published of two equals, and else the later loaded", async () => {
    await library.putDocument(edition("US ZDB 2024a4", "april", { publishedOn: "2025-04-01" }));
    const march = await library.putDocument(edition("US ZDB 2024a4", "march", { publishedOn: "2025-03-01" }));
    expect(await firstPage("ZDB", "2024a4")).toBe("april");
    await library.putDocument(edition("US ZDB 2024a4", "undated"));
    expect(await firstPage("ZDB", "2024a4")).toBe("undated");
    await library.changeDocument(march.id, { force: true });
    expect(await firstPage("ZDB", "2024a4")).toBe("march");
    await library.putDocument(edition("US ZDB 2024a4", "correction", EDITIONS.correction));
    expect(await firstPage("ZDB", "2024a4")).toBe("correction");
  });

  it("is removed with every edition, but not with a transition report of that year", async () => {
    for (const name of ["original", "summary"])
      await library.putDocument(edition("US ZDC 2024a4", name, EDITIONS[name]));
    await library.putDocument(edition("US ZDC 2024a4", "transition", { edition: "transition" }));
    await library.removeReport({ market: "US", stockCode: "ZDC", reportType: "2024a4" });
    const left = (await library.listDocuments()).filter(({ stockCode }) => stockCode === "ZDC");
    expect(left.map(({ sourceHash }) => sourceHash)).toEqual(["transition"]);
  });
});

describe("a write made from an earlier reading", () => {
  const writers = {
    remove: (key) => library.removeReport(makeReport(key, []).header).catch(() => {}),
    reload: (key) => library.putDocument(makeReport(key, ["reloaded"])),
    reanalyse: async (key) => {
      const report = await library.getReport(makeReport(key, []).header).catch(() => undefined);
      if (report) await library.putDocument(report, { expectedCopy: (await stored(key)).copy });
    },
  };
  const stored = async (key) => (await library.listDocuments()).find(({ stockCode }) => key.includes(stockCode));

  /** A write as its separate requests, so that others can fall between any two. */
  function inSteps(report, options) {
    let path: string;
    const { header, analysis } = report;
    return [
      async () => {
        const { id } = await library.request("POST", "uploads", { header, analysis, pageCount: 1, ...options });
        path = `uploads/${id}`;
      },
      () => library.request("PUT", path, buildIndex(report)).catch(() => {}),
      () => library.request("POST", `${path}/commit`).catch(() => {}),
    ];
  }

  it.each([
    ["remove", undefined],
    ["reload", "reloaded"],
    ["reanalyse", "first"],
  ])("yields to a %s that falls before any of its steps", async (writer, expected) => {
    for (const position of [0, 1, 2]) {
      const key = `US ZW${writer.slice(2, 4).toUpperCase()}${position} 2024a4`;
      const first = await library.putDocument(makeReport(key, ["first"]));
      const steps = inSteps(makeReport(key, ["stale"]), { id: first.id, expectedCopy: first.copy });
      for (const step of steps.toSpliced(position, 0, () => writers[writer](key))) await step();
      const live = await stored(key);
      expect(live && (await firstPage(live.stockCode, "2024a4"))).toBe(expected);
      if (live) expect([live.id, live.linkKey]).toEqual([first.id, first.linkKey]);
    }
    expect(await count("documents WHERE state <> 'live' AND stock_code LIKE 'ZW%'")).toBe(0);
  });

  it("keeps what the header gained meanwhile, and does not take a later document's place", async () => {
    const report = edition("US ZDD 2024a4", "first");
    const first = await library.putDocument(report);
    await library.changeDocument(first.id, { sourceUrl: "https://example.com/a", publishedOn: "2025-02-03" });
    await library.putDocument(edition("US ZDD 2024a4", "second"));
    const again = await library.putDocument(report, { id: first.id, expectedCopy: first.copy });
    expect(again).toMatchObject({
      id: first.id,
      isBest: false,
      sourceUrl: "https://example.com/a",
      publishedOn: "2025-02-03",
    });
  });

  it("yields as an import when the document has been loaded since", async () => {
    await loadReport("US ZDE 2024a4", ["loaded"]);
    expect(
      await library.putDocument(makeReport("US ZDE 2024a4", ["imported"]), { expectedCopy: NO_COPY }),
    ).toBeUndefined();
    expect(await firstPage("ZDE", "2024a4")).toBe("loaded");
  });

  it("is not brought back by a new filing of it that was under way when it was removed", async () => {
    for (const remove of [({ id }) => library.removeDocument(id), (first) => library.removeReport(first)]) {
      const first = await library.putDocument(makeReport("US ZDK 2024a4", ["first"]));
      const steps = inSteps(makeReport("US ZDK 2023a4", ["refiled"]), { id: first.id });
      for (const step of steps.toSpliced(2, 0, () => remove(first))) await step();
      expect(await library.getDocument(first.id)).toBeUndefined();
    }
  });

  it.each([
    ["ZDL", { force: true }, {}, { forced: true }],
    ["ZDN", {}, { title: "Kites" }, { title: "Kites" }],
  ])(
    "keeps its force or header when a plain load of the same file overtakes it",
    async (code, options, header, kept) => {
      const key = `US ${code} 2024a4`;
      const steps = inSteps(makeReport(key, ["same"], { header }), options);
      for (const step of steps.toSpliced(2, 0, () => library.putDocument(makeReport(key, ["same"])))) await step();
      expect(await stored(key)).toMatchObject(kept);
    },
  );

  it("frees the rows of seven killed uploads when the document lands", async () => {
    const before = await count("pages");
    const report = makeReport("US ZDF 2024a4", ["killed"]);
    for (let kills = 0; kills < 7; kills++) for (const step of inSteps(report).slice(0, 2)) await step();
    await library.putDocument(report);
    expect(await count("pages")).toBe(before + 1);
  });
});

describe("an original", () => {
  const describeFile = async (text) => ({
    hash: await sha256(text),
    name: "a.txt",
    contentType: "text/plain",
    size: text.length,
  });
  const read = async (original) => {
    const stream = await library.getOriginal(original);
    return stream && new Response(stream).text();
  };

  it("lasts as long as any document that uses it", async () => {
    const originals = [await describeFile("joint filing")];
    const put = (code) =>
      library.putDocument(edition(`US ${code} 2024a4`, "joint", { originals }), {
        files: [new Blob(["joint filing"])],
      });
    const [parent, partner] = [await put("ZDG"), await put("ZDH")];
    const { stored, ...document } = await library.getDocument(parent.id);
    await library.putDocument(document, { expectedCopy: stored.copy });
    await library.removeDocument(partner.id);
    expect(await read(originals[0])).toBe("joint filing");
    await library.removeDocument(parent.id);
    expect(await read(originals[0])).toBeUndefined();
  });

  it("is sent in parts when large, and can be given to a document stored without one", async () => {
    const text = "0123456789".repeat(900_000);
    const { id } = await library.putDocument(edition("US ZDI 2024a4", "large"));
    const originals = [await describeFile(text)];
    expect(await library.changeDocument(id, { originals }, [new Blob([text])])).toMatchObject({ id, originals });
    expect(await sha256(await read(originals[0]))).toBe(originals[0].hash);
  });

  it("is not left behind by a write that did not land", async () => {
    const [originals, files] = [[await describeFile("too late")], [new Blob(["too late"])]];
    await library.changeDocument("doc_000000000000", { originals }, files);
    expect(await read(originals[0])).toBeUndefined();
  });

  it("waits for its job though its document is removed, and loading it again keeps its source", async () => {
    const text = "FORM 10-K\nFor the fiscal year ended December 31, 2024\nFictional kites.";
    const originals = [await describeFile(text)];
    const header = { originals, sourceHash: originals[0].hash, sourceUrl: "https://example.com/kites" };
    const put = () => library.putDocument(edition("US ZDM 2024a4", text, header), { files: [new Blob([text])] });
    const messages = [];
    const settings = { LOAD_QUEUE: { send: (body) => messages.push({ body }) } };
    const first = await put();
    await send("/api/files?name=US_ZDM_2024a4.txt", { method: "POST", body: text }, settings);
    await library.removeDocument(first.id);
    expect(await read(originals[0])).toBe(text);

    const second = await put();
    await worker.queue({ messages }, { ...env, ...settings });
    const { stored } = await library.getDocument(second.id);
    expect([stored.copy > second.copy, stored.sourceUrl]).toEqual([true, header.sourceUrl]);
  });

  it("must be stored before its document shows", async () => {
    const report = edition("US ZDJ 2024a4", "absent", { originals: [await describeFile("never sent")] });
    await expect(library.putDocument(report)).rejects.toThrow("a.txt was not stored");
    expect((await failure("listFinancialReports", { stockCode: "ZDJ" })).error).toContain("No report of");
  });
});

describe("listing and naming", () => {
  const ids = {};
  beforeAll(async () => {
    const companies = [
      ["US", "ZKW", "Kite Works Holdings Inc."],
      ["US", "ZKM", "Kite Masters Corp."],
      ["US", "ZPL", "Plum Inc."],
      ["US", "ZPH", "Plum Hospitality Trust"],
      ["CN-A", "999871", "虚构风筝"],
      ["HK", "99871", "虚构风筝"],
    ];
    await library.putCompanies(
      companies.map(([market, stockCode, name]) => ({ market, stockCode, names: [{ name, kind: "legal" }] })),
    );
    for (const key of ["US ZKM", "US ZPH", "CN-A 999871", "HK 99871"]) await loadReport(`${key} 2024a4`, [key]);
    const documents = {
      annual: ["2024a4", { publishedOn: "2031-03-01" }],
      summary: ["2024a4", { ...EDITIONS.summary, publishedOn: "2031-03-02" }],
      release: ["2025q1", { ...EDITIONS.release, publishedOn: "2031-04-20", title: "First quarter results" }],
      warning: ["", { kind: "announcement", reportType: undefined, edition: undefined, publishedOn: "2031-06-27" }],
    };
    for (const [name, [period, header]] of Object.entries(documents)) {
      ids[name] = (await library.putDocument(edition(`US ZKW ${period}`, name, header))).id;
    }
  });
  const idsOf = (entries) => entries.map(({ id }) => id);

  it("gives each period's best as a report, and every other kind and edition as a document", async () => {
    const { reports, documents } = await json("listFinancialReports", { stockCode: "ZKW" });
    expect(reports.map(({ id, reportType }) => [id, reportType])).toEqual([
      [ids.annual, "2024a4"],
      [ids.release, "2025q1"],
    ]);
    expect(idsOf(documents)).toEqual([ids.warning, ids.release, ids.summary]);
    expect(documents[1]).toMatchObject({
      stockCode: "ZKW",
      kind: "earnings_release",
      title: "First quarter results",
      publishedOn: "2031-04-20",
      pageCount: 1,
    });
  });

  it("narrows by kind and date, for one company or all", async () => {
    const between = { publishedFrom: "2031-03-01", publishedTo: "2031-04-20" };
    expect(idsOf((await json("listFinancialReports", between)).documents)).toEqual([
      ids.release,
      ids.summary,
      ids.annual,
    ]);
    const summaries = await json("listFinancialReports", { stockCode: "ZKW", kinds: ["summary"], ...between });
    expect([summaries.reports, idsOf(summaries.documents)]).toEqual([[], [ids.summary]]);
    expect((await failure("listFinancialReports", {})).suggestion).toContain("publishedFrom");
    expect((await failure("listFinancialReports", { publishedFrom: "2031-02-30" })).error).toContain("not a date");
  });

  it("prints a period's name for its best document, and the id for any other", async () => {
    const typeOf = async (reportType) =>
      /\[report_type\]: (.*)/.exec(
        (await call("getFinancialReportPages", { stockCode: "ZKW", reportType, startPage: 1 }))[0],
      )[1];
    expect([await typeOf(ids.annual), await typeOf(ids.summary.toUpperCase())]).toEqual(["2024a4", ids.summary]);
    const other = await failure("getFinancialReportPages", { stockCode: "ZKM", reportType: ids.summary, startPage: 1 });
    expect(other.suggestion).toContain("listFinancialReports");
  });

  it.each([
    [{ stockCode: "kite works holdings" }, "ZKW"],
    [{ stockCode: "Kite Works" }, "ZKW"],
    [{ stockCode: "Kite Masters Corporation" }, "ZKM"],
    [{ stockCode: "虛構風箏", market: "HK" }, "99871"],
    [{ stockCode: "风筝", market: "CN-A" }, "999871"],
  ])("takes the name in %j", async (args, stockCode) => {
    expect(await json("listFinancialReports", args)).toMatchObject({ stockCode });
  });

  it.each([
    ["Kite", /could be .*ZKM.* or .*ZKW/],
    ["虚构风筝", /Set 'market' to/],
    ["Kite Wor", /nor the name of a loaded company/],
    ["Plum", /No report of Plum \(US ZPL\)/],
    ['"; %*', /nor the name/],
  ])("does not guess what %s means", async (stockCode, message) => {
    expect(Object.values(await failure("listFinancialReports", { stockCode })).join(" ")).toMatch(message);
  });
});
