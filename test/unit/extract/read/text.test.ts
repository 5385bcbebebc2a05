import { zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, it } from "vitest";
import { readPages, readPaths } from "../../../../scripts/ingest/readers/read-paths.ts";
import { MAX_PAGE_CHARACTERS, MAX_PAGES } from "../../../../src/core/document.ts";
import { scratchFiles } from "../../../support/pdf.ts";

const save = scratchFiles();
const read = (content: string | Uint8Array) => readPages(save("report.txt", content));
const texts = async (content: string | Uint8Array) => (await read(content)).map((page) => page.text);

it("takes form feeds as page breaks, with blank pages keeping their numbers", async () => {
  expect(await texts("One\r\nline.  Next\f\fThree\f\n")).toEqual(["One\nline. Next", "", "Three"]);
});

it("reads columns of spaces or tabs as cells that stay aligned", async () => {
  const [page] = await read("Sales     $  1,200\n收入         3,400\nCosts\t700");
  expect(page.text).toBe("Sales\t$1,200\n收入\t3,400\nCosts\t700");
  expect(page.layout[0].at(-1)).toBe(page.layout[1].at(-1));
});

it("cuts by size only where there is no form feed", async () => {
  const long = "The harbour was busy all year.\n".repeat(2000);
  expect((await texts(long)).length).toBeGreaterThan(10);
  expect(await texts(`${long}\f`)).toHaveLength(1);
});

it.each(["utf-8", "utf-16le", "gb18030"])("decodes %s", async (encoding) => {
  const text = "本公司是一家虚构的港口企业，报告期内的营业收入和净利润都比上年同期有所增长。".repeat(3);
  expect(await texts(iconv.encode(text, encoding, { addBOM: encoding !== "gb18030" }))).toEqual([text]);
});

it("refuses what is no text, and text past the limits", async () => {
  await expect(read(zipSync({ "a.txt": new Uint8Array(100) }))).rejects.toThrow("not a PDF, an HTML filing or text");
  await expect(read(" \n\f ")).rejects.toThrow("holds no text");
  await expect(read("x\f".repeat(MAX_PAGES + 1))).rejects.toThrow(`more than ${MAX_PAGES} pages`);
  await expect(read(`One\f${"x".repeat(MAX_PAGE_CHARACTERS + 1)}`)).rejects.toThrow("Page 2 has 200001 characters");
});

it("asks for the encoding of a short Chinese text, and reads it when told", async () => {
  const path = save("short.txt", iconv.encode("港口 2024 年报", "gbk"));
  await expect(readPaths([path])).rejects.toThrow("too little text to tell which encoding");
  await expect(readPaths([path], "klingon")).rejects.toThrow("no encoding named 'klingon'");
  expect(await readPaths([path], "gbk")).toMatchObject({
    pages: [{ text: "港口 2024 年报" }],
    files: [{ contentType: "text/plain; charset=gbk", pageCount: 1 }],
  });
  expect(await texts(iconv.encode("The café’s sales rose.", "windows-1252"))).toEqual(["The café’s sales rose."]);
});
