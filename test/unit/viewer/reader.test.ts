import fc from "fast-check";
import { DomUtils, parseDocument } from "htmlparser2";
import { describe, expect, it } from "vitest";
import { citedSpans } from "../../../src/http/reader/place.ts";
import { printedPageNumber } from "../../../src/http/reader/printed-page.ts";
import { textView } from "../../../src/http/reader/text-view.ts";
import { keywordSpans } from "../../../src/search/highlights.ts";
import { findPage, lettersOf } from "../../../src/viewer/reader/html-places.ts";
import { uprightGlyphs } from "../../../src/viewer/reader/pdf-glyphs.ts";
import { cellOf, confirmedBoxes } from "../../../src/viewer/reader/pdf-places.ts";

const textOf = (text, spans) => spans.map(({ row, column, length }) => text.split("\n")[row].substr(column, length));

it.each([
  ["another case and ending", "Dividends were paid.", ["DIVIDEND"], ["Dividends"]],
  ["Traditional characters", "本年度渡輪乘客增加", ["渡轮"], ["渡輪"]],
  ["another language", "营业收入\t1,200.00\t1,100.00", ["revenue"], ["营业收入"]],
  ["a line break", "We sold the harbour\ncrane in May.", ["harbour crane"], ["harbour", "crane"]],
  ["a label wrapped around its figures", "示例码头\t1,200.00\t1,100.00\n改造工程", ["码头改造"], ["码头", "改造"]],
  ["words that stand apart", "The crane stands in the harbour.", ["harbour crane"], ["crane", "harbour"]],
  ["the phrase and not its loose words", "A harbour crane, and a crane.", ["harbour crane"], ["harbour crane"]],
  ["a number without its separators", "Kites\t1,200\t1,100", ["1200"], ["1,200"]],
  ["nothing for half of the words", "The crane stands.", ["harbour crane", "?!"], []],
])("keywords are lit through %s", (_, text, keywords, lit) => {
  expect(textOf(text, keywordSpans(text, keywords))).toEqual(lit);
});

it.each([
  [{ row: 1, column: 6, length: 7 }, ["(1,200)"]],
  [{ row: 1, column: 6 }, ["(1,200)"]],
  [{ row: 1 }, ["Kites", "(1,200)", "900"]],
  [{ row: 2 }, []],
  [{ row: 1, column: 14, length: 9 }, []],
  [{ column: 0, length: 3 }, []],
])("the place %o cites %o", (place, cited) => {
  const text = "Sales\nKites\t(1,200)\t900";
  expect(textOf(text, citedSpans(text, place))).toEqual(cited);
});

it.each([
  ["a bare number", (n) => `Text\n${n}`, "57"],
  ["a number between dashes", (n) => `Text\n-\t${n}\t-`, "57"],
  ["a number of a total", (n) => `正文\n${n} / 143`, "57"],
  ["a footer with a year", (n) => `Text\nKites Inc. | 2024 Form 10-K | ${n}`, "57"],
  ["alternating sides", (n) => (n % 2 ? `Text\nAnnual Report 2024\t${n}` : `${n}\tKites Limited\nText`), "57"],
  ["a part's letter", (n) => `Text\nF-${n - 50}`, "F-7"],
  ["no number, only a table's last row", (n) => `Text\nTotal\t${(n * n) % 97}\t1,0${n}`, undefined],
  ["notes that each start a page", (n) => `Note ${n}\n${n}. Inventories\nText`, undefined],
  ["a number that only one neighbour follows", (n) => (n === 57 || n === 58 ? `Text\n${n}` : "Text"), undefined],
])("the printed page number is read from %s", (_, print, printed) => {
  const texts = new Map([58, 59, 60, 61, 62].map((page) => [page, print(page - 3)]));
  expect(printedPageNumber(texts, 60)).toBe(printed);
});

describe("the text view", () => {
  it("keeps any text as text, and marks exactly the cited characters", () => {
    const cell = fc.string({ unit: fc.constantFrom(..."<>&\"'/ab1中", "</td>", "<mark>"), minLength: 1 });
    const lines = fc.array(fc.array(cell, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 6 });
    const edges = fc.array(fc.array(fc.nat(500), { maxLength: 11 }));
    const property = fc.property(lines, edges, fc.nat(), (rows, layout, pick) => {
      const text = rows.map((cells) => cells.join("\t")).join("\n");
      const row = pick % rows.length;
      const page = parseDocument(textView({ text, layout }, citedSpans(text, { row }), () => ""));
      const shown = DomUtils.findAll((node) => node.attribs.class === "line", page.children);
      expect(shown.map((line) => DomUtils.textContent(line))).toEqual(text.split("\n"));
      expect(DomUtils.getElementsByTagName("mark", page).map((mark) => DomUtils.textContent(mark))).toEqual(rows[row]);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("keeps a number in its own column when the one before it is blank", () => {
    const layout = [
      [10, 9, 50, 90, 300, 330, 400, 430],
      [22, 9, 50, 90, 410, 430],
    ];
    const html = textView({ text: "Kites\t1,200\t1,100\nString\t900", layout }, [], () => "");
    expect(html).toContain('<td>String</td>\t<td colspan="1"></td><td class="number">900</td>');
  });
});

describe("a cell of a PDF", () => {
  const run = (text, x, baseline) => ({
    text,
    matrix: [10, 0, 0, -10, x, baseline],
    width: 5 * text.length,
    measure: () => 1,
  });
  const boxesOf = (runs, text, layout, span) =>
    confirmedBoxes(uprightGlyphs(runs), cellOf({ text, layout: [layout] }, span));
  const second = ["Kites\t1,200\t1,200", [100, 10, 50, 75, 300, 325, 400, 425], { row: 0, column: 12, length: 5 }];

  it("is told from the same number in the next column and on the next row", () => {
    const runs = [run("1,200", 400, 96), run("1,200", 300, 108), run("1,200", 400, 108), run("1,200", 400, 120)];
    expect(boxesOf(runs, ...second)).toEqual([{ left: 400, right: 425, top: 99.5, bottom: 110 }]);
  });

  it("is not confirmed by its neighbours alone", () => {
    expect(boxesOf([run("1,200", 300, 108), run("1,200", 400, 120)], ...second)).toBeUndefined();
  });

  it("is found when it is printed twice to look bold", () => {
    expect(boxesOf([run("1,200", 400, 108), run("1,200", 400.3, 108)], ...second)).toHaveLength(1);
  });

  it("gets a box on each line that it is wrapped over", () => {
    const runs = [run("1,200,0", 390, 102), run("00.00", 400, 114)];
    const boxes = boxesOf(runs, "风筝\t1,200,000.00", [100, 10, 50, 70, 390, 425], { row: 0, column: 3, length: 12 });
    expect(boxes.map(({ left }) => left)).toEqual([390, 400]);
  });
});

it("a page of a filing is told from one that repeats its longest line", () => {
  const shared = "The accompanying notes are part of these statements.";
  const filing = lettersOf(`Kites 1 1,200 ${shared} 7 Kites 1 1,300 ${shared} 8`);
  expect(findPage(filing, `Kites¹\t1,300\n${shared}\n8`)[0]).toBe(filing.lastIndexOf("Kites"));
  expect(findPage(filing, "A page of another filing")).toBeUndefined();
});
