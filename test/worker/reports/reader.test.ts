import { createHash } from "node:crypto";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { placeUrl } from "../../../src/core/citation.ts";
import { libraryClient, makeReport } from "../../support/library.ts";
import { call, send } from "../../support/worker.ts";

const PAGES = [
  "Fictional Kites Inc.\nAnnual report",
  "We sold the harbour\ncrane in May.\n<script>alert(1)</script>\n1",
  "Sales\t2024\t2023\nKites\t1,200\t1,200\nString\t(35)\t40\n2",
  "The crane was old.\n3",
];
const PDF = { name: "kites 年报.pdf", contentType: "application/pdf", pageCount: 3, content: "%PDF-0123456789" };
const EXHIBIT = {
  name: "exhibit.htm",
  contentType: "text/html; charset=windows-1252",
  pageCount: 1,
  content:
    '<meta http-equiv="refresh" content="0;url=/elsewhere"><link rel="preconnect" href="/elsewhere"><script>go()</script>' +
    '<a href="/elsewhere">Caf\xe9</a><a href="#note">Note</a><img src="/elsewhere.png">',
};

/** Loads a document, with originals whose `content` has one character a byte. */
async function load(key, { originals = [], header = {}, pages = PAGES } = {}) {
  const bytes = originals.map(({ content }) => Uint8Array.from(content, (character) => character.charCodeAt(0)));
  const described = originals.map(({ content: _, ...original }, at) => ({
    ...original,
    size: bytes[at].length,
    hash: createHash("sha256").update(bytes[at]).digest("hex"),
  }));
  const analysis = { outline: { chapters: [{ title: "Sales <b>", page: 3 }], statements: [] } };
  const report = makeReport(key, pages, { header: { sourceHash: key, originals: described, ...header }, analysis });
  return libraryClient().putDocument(report, { files: bytes.map((part) => new Blob([part])) });
}

async function linkTo(stockCode, settings = {}, startPage = 1) {
  const request = { stockCode, reportType: "2024a4", startPage, pageCount: 1 };
  const [, links = "{}"] = await call("getFinancialReportPages", request, { settings });
  return JSON.parse(links).urls?.[0];
}

const open = async (url, init, settings) => (await send(url, init, settings)).text();
const statusOf = async (url, settings) => (await send(url, {}, settings)).status;
const marksOf = (html) => [...html.split('id="results"')[0].matchAll(/<mark>(.*?)<\/mark>/g)].map((match) => match[1]);
const dataOf = (html) => JSON.parse(/id="page-data".*?>(.*)<\/script>/.exec(html)[1]);
const fileOf = (link, path) => link.replace(/\?|$/, `/${path}$&`);
const flipLast = (text) => text.slice(0, -1) + (text.endsWith("0") ? "1" : "0");

let link = "";
beforeAll(async () => {
  await load("US ZZRA 2024a4", { originals: [PDF, EXHIBIT] });
  link = (await linkTo("ZZRA")).split("?")[0];
});

describe("a reader page", () => {
  it("marks the cited cell and not its twin, and gives both page numbers", async () => {
    const html = await open(placeUrl(link, { page: 3, row: 1, column: 12, length: 5 }));
    expect(html).toMatch(/>1,200<\/td>\t<td[^>]*><mark>1,200<\/mark>/);
    expect(marksOf(html)).toHaveLength(1);
    expect(html).toContain('value="3"');
    expect(html).toContain("printed as 2");
    expect(html).toContain("Sales &#60;b&#62;");
  });

  it("marks a search's keywords, and keeps the page's text as text", async () => {
    const [, links] = await call("financialKeywordSearch", { stockCode: "ZZRA", keywords: ["Harbour cranes"] });
    const html = await open(JSON.parse(links).urls[0]);
    expect(marksOf(html)).toEqual(["harbour", "crane"]);
    expect(html).not.toContain("<script>alert");
    expect(dataOf(html).text).toBe(PAGES[1]);
  });

  it("searches its own document alone", async () => {
    await load("US ZZRA 2023a4", { pages: ["A crane of another year."] });
    const html = await open(`${link}?find=crane`);
    expect([...html.matchAll(/id="match-(\d+)"/g)].map((match) => match[1])).toEqual(["2", "4"]);
    expect(html).not.toContain("another year");
    expect(await open(`${link}?find=${encodeURIComponent('"><b>*')}`)).not.toContain('"><b>*');
  });

  it("names the original that holds the page, and has none when none was kept", async () => {
    expect(dataOf(await open(`${link}?page=3`)).original).toMatchObject({ kind: "pdf", page: 3, size: 15 });
    expect(dataOf(await open(`${link}?page=4`)).original).toMatchObject({ kind: "html", page: 1 });
    await load("US ZZRB 2024a4");
    const html = await open(await linkTo("ZZRB"));
    expect(dataOf(html).original).toBeUndefined();
    expect(html).not.toContain(" download>");
  });

  it("follows the browser's language, unless the link names one", async () => {
    const chinese = { headers: { "Accept-Language": "zh-CN,zh;q=0.9" } };
    expect(await open(link, chinese)).toContain("下一页");
    expect(await open(`${link}?lang=en`, chinese)).toContain("Next page");
  });

  it.each([
    ["page=5", 404, "from 1 to 4"],
    ["page=0", 403, "has been changed"],
    ["page=3&row=x", 403, "has been changed"],
    ["page=3&row=99", 200, "not on this page"],
  ])("says what is wrong with %s", async (query, status, words) => {
    const response = await send(`${link}?${query}`);
    expect(response.status).toBe(status);
    expect(await response.text()).toContain(words);
  });

  it("is not indexed, sends no referrer and writes no log line, whether it opens or not", async () => {
    const log = vi.spyOn(console, "log");
    for (const url of [link, `${link}?page=9`, flipLast(link), fileOf(link, "original/1"), fileOf(link, "filing/2")]) {
      const response = await send(url);
      await response.arrayBuffer();
      expect(response.headers.get("X-Robots-Tag")).toContain("noindex");
      expect(response.headers.get("Referrer-Policy")).toBe("no-referrer");
    }
    const lines = [...log.mock.calls];
    log.mockRestore();
    expect(lines).toEqual([]);
  });
});

describe("an original", () => {
  it.each([
    [undefined, 200, "%PDF-0123456789", null],
    ["bytes=5-7", 206, "012", "bytes 5-7/15"],
    ["bytes=13-", 206, "89", "bytes 13-14/15"],
    ["bytes=-3", 206, "789", "bytes 12-14/15"],
    ["bytes=14-99", 206, "9", "bytes 14-14/15"],
    ["bytes=15-", 416, "", "bytes */15"],
    ["bytes=0-1,4-5", 200, "%PDF-0123456789", null],
  ])("answers the range %s", async (range, status, body, contentRange) => {
    const response = await send(fileOf(link, "original/1"), { headers: range ? { Range: range } : {} });
    expect([response.status, response.headers.get("Content-Range")]).toEqual([status, contentRange]);
    expect(new TextDecoder().decode(await response.arrayBuffer())).toBe(body);
  });

  it("is shown sandboxed when it is HTML, and downloaded as it was loaded", async () => {
    const shown = await send(fileOf(link, "filing/2"));
    expect(shown.headers.get("Content-Security-Policy")).toMatch(/^sandbox allow-same-origin; default-src 'none'/);
    expect(await shown.text()).toBe('<a>Café</a><a href="#note">Note</a><img>');
    const download = await send(fileOf(link, "original/2"));
    expect(download.headers.get("Content-Disposition")).toMatch(/^attachment.*exhibit\.htm$/);
    expect(String.fromCharCode(...new Uint8Array(await download.arrayBuffer()))).toBe(EXHIBIT.content);
    for (const path of ["filing/1", "original/0", "original/3"]) expect(await statusOf(fileOf(link, path))).toBe(404);
  });
});

describe("a reader link", () => {
  it("opens nothing when it is altered, or given another document's id", async () => {
    await load("US ZZRC 2024a4");
    const otherId = /read\/\w{12}/.exec(await linkTo("ZZRC"))[0];
    for (const altered of [flipLast(link), link.replace(/read\/\w{12}/, otherId)]) {
      expect(await statusOf(altered)).toBe(403);
      expect(await statusOf(fileOf(altered, "original/1"))).toBe(403);
    }
    expect(await open(link.slice(0, -1))).toContain("incomplete");
  });

  it("is signed under LINK_SECRET, and outlives the secret as an earlier link does", async () => {
    const settings = { LINK_SECRET: "first" };
    const signed = new URL(await linkTo("ZZRA", settings));
    const [bare, sig] = [signed.origin + signed.pathname, signed.searchParams.get("sig")];
    for (const later of [settings, { LINK_SECRET: "second" }, {}]) {
      expect(await statusOf(signed, later)).toBe(200);
      expect(await statusOf(link, later)).toBe(200);
      for (const url of [bare, `${bare}?sig=${flipLast(sig)}`, fileOf(bare, "original/1")]) {
        expect(await statusOf(url, later)).toBe(403);
      }
    }
    const html = await open(signed);
    expect(await statusOf(dataOf(html).original.url)).toBe(200);
    expect(html).toContain(`href="?sig=${sig}&#38;page=2"`);
  });

  it("is neither given out nor served under SOURCE_LINKS=false", async () => {
    const settings = { SOURCE_LINKS: "false" };
    const calls = [
      ["getFinancialReportPages", { stockCode: "ZZRA", reportType: "2024a4", startPage: 1 }],
      ["financialKeywordSearch", { stockCode: "ZZRA", keywords: ["crane"] }],
      ["listFinancialReports", { stockCode: "ZZRA" }],
    ];
    for (const [name, args] of calls) {
      expect((await call(name, args)).join()).toContain("/read/");
      expect((await call(name, args, { settings })).join()).not.toContain("/read/");
    }
    for (const url of [link, fileOf(link, "original/1")]) expect(await open(url, {}, settings)).toContain("turned off");
  });

  it("keeps to its own document when that is stored again or bettered, and says when it is removed", async () => {
    const { id } = await load("US ZZRD 2024a4");
    const first = await linkTo("ZZRD");
    await load("US ZZRD 2024a4");
    await load("US ZZRD 2024a4", { header: { edition: "corrected", sourceHash: "better" }, pages: ["Corrected"] });
    expect(dataOf(await open(await linkTo("ZZRD"))).text).toBe("Corrected");
    expect(dataOf(await open(first)).text).toBe(PAGES[0]);
    await libraryClient().removeDocument(id);
    expect(await statusOf(first)).toBe(404);
    expect(await open(first)).toContain("removed");
  });
});
