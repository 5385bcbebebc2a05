import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { fileName } from "../../../src/charts/page/file-name.ts";
import { offlinePage } from "../../../src/charts/page/offline-page.ts";
import { readPage, writePage } from "../../../src/charts/page/stored-page.ts";
import { WORDS } from "../../../src/charts/page/words.ts";
import { drawPicture } from "../../../src/charts/picture/draw-picture.ts";
import { toCsv } from "../../../src/viewer/data/csv.ts";
import { tableBySeries } from "../../../src/viewer/data/table.ts";
import { HOSTILE_TEXTS } from "../../support/charts.ts";

const SEEDED = { seed: 7, numRuns: 200 };
const piece = fc.oneof(fc.constantFrom(...HOSTILE_TEXTS, "</head>", "</title>", ...'=+-@"\n\t ,'), fc.string());
const text = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));

function chartOf(label, value = 1) {
  const data = { title: label, subtitle: label, categories: [label], series: [{ name: label, values: [value] }] };
  return { type: "bar_chart", template: "default", language: "en", data };
}

const tagsOf = (html) => DomUtils.findAll(() => true, parseDocument(html).children).map(({ name }) => name);

it("gives back from a stored page exactly the chart that went in, and no text adds an element", async () => {
  const plain = tagsOf(await offlinePage(writePage(chartOf("plain"), "hash"), "hash", "$&"));
  const holds = async (label) => {
    const page = writePage(chartOf(label), "hash");
    expect(readPage(page)).toEqual(chartOf(label));
    expect(tagsOf(await offlinePage(page, "hash", "$&"))).toEqual(plain);
  };
  await fc.assert(fc.asyncProperty(text, holds), SEEDED);
});

it("reads a page in the first stored format", async () => {
  const page =
    '<!doctype html><head></head><script type="application/json" id="chart">{"data":{"title":"\\u003c","series":[]}}</script>\n' +
    '<script src="/charts/viewer/abc.js"></script>';
  expect(readPage(page).data.title).toBe("<");
  expect(await offlinePage(page, "abc", "draw()")).toContain("<script>draw()</script>");
});

it("keeps numbers exact in the CSV, and lets no text start a formula", () => {
  const holds = (label, value) => {
    const [, [cell, number]] = Papa.parse(toCsv(tableBySeries(chartOf(label, value)), WORDS.en), {
      delimiter: ",",
    }).data;
    expect([label, `'${label}`]).toContain(cell);
    expect(cell).not.toMatch(/^\s*[=+\-@]/);
    expect(Number(number)).toBe(value + 0);
  };
  fc.assert(fc.property(text, fc.double({ noNaN: true, noDefaultInfinity: true }), holds), SEEDED);
});

it("leaves in a picture no character that XML forbids", () => {
  const { svg } = drawPicture(chartOf("a\u0000b\u001bc\ud800"));
  expect(svg).toContain(">a\uFFFDb\uFFFDc\uFFFD</text>");
});

it("names a download with nothing that a file system or a header could misread", () => {
  const holds = (title) => /^[\p{L}\p{M}\p{N}-]{1,60}\.csv$/u.test(fileName(chartOf(title), "csv"));
  fc.assert(fc.property(fc.oneof(text, fc.string({ unit: "binary" })), holds), SEEDED);
});
