// Ranking and fragments on small reports whose tables the real table reader has read.
import { describe, expect, it } from "vitest";
import { unpackOutlines } from "../../../src/core/stored-tables.ts";
import { analyse } from "../../../src/extract/analyse.ts";
import { readText } from "../../../src/extract/read/read-text.ts";
import { cutFragment } from "../../../src/search/fragment/cut-fragment.ts";
import { buildIndex } from "../../../src/search/index/build-index.ts";
import { decodePostings } from "../../../src/search/index/postings.ts";
import { readKeyword } from "../../../src/search/keyword.ts";
import { rankPages } from "../../../src/search/rank.ts";

const row = (label, ...cells) => label.padEnd(44) + cells.map((cell) => cell.padStart(14)).join("");
const YEARS = row("", "2024", "2023");
const sundries = (count) =>
  Array.from({ length: count }, (_, at) => row(`Sundry item ${at}`, `${at + 1},317`, `${at + 2},529`));
const NOTES = "Notes to Consolidated Financial Statements";
const PROSE = "The weather was fair through most of the year, and the harbour stayed open to ships of every size.";

function load(texts, market = "US") {
  const header = { market, stockCode: "ZZKT", reportType: "2024a4" };
  const pages = readText(texts.map((lines) => `${[lines].flat().join("\n")}\f`).join(""));
  const { pages: stored, buckets } = buildIndex({ header, pages, analysis: analyse(pages, header) });
  const entries = buckets.flatMap(({ terms }) => Object.entries(JSON.parse(terms)));
  const index = new Map(entries.map(([term, postings]) => [term, decodePostings(postings)]));
  return {
    rank: (...words) =>
      rankPages([{ index }], { keywords: words.map(readKeyword), needed: 1, pageMin: 1, pageMax: 99 }).hits.map(
        ({ page }) => page,
      ),
    cut(number, word, budget = 110, overdraft = 0) {
      const page = stored[number - 1];
      const tables = [stored[page.tableStart - 1], page].flatMap((each) => unpackOutlines(each?.tables ?? "[]"));
      return cutFragment({ ...page, tables }, { keywords: [readKeyword(word)], rarities: [1] }, budget, overdraft);
    },
  };
}

const balanceSheet = (title) => [
  ...title,
  "(in millions of US dollars)",
  row("", "Dec 31, 2024", "Dec 31, 2023"),
  row("Cash and cash equivalents", "1,200", "1,100"),
  ...sundries(10),
  row("Inventories", "2,300", "2,100"),
  row("Total assets", "3,500", "3,200"),
  row("Total liabilities", "1,500", "1,400"),
  row("Total equity", "2,000", "1,800"),
];

describe("ranking", () => {
  const report = load([
    ["Item 3. Legal Proceedings", "See Note 9 for our legal proceedings.", "Item 4. Mine Safety", "None."],
    balanceSheet(["Consolidated Balance Sheets"]),
    [
      NOTES,
      "Inventories",
      "Inventories are stated at cost. We count inventories yearly, and write old inventories down.",
    ],
    [
      "Note 4. Inventories",
      "(in millions)",
      YEARS,
      row("Silk", "1,000", "900"),
      row("Bamboo", "1,300", "1,200"),
      row("Total inventories", "2,300", "2,100"),
    ],
    ["Note 9. Contingencies", "A rival has begun legal proceedings against us over a kite's tail.", PROSE],
    ["Wind Risk", PROSE, PROSE],
    ["Wind Risk (continued)", "Wind risk is hedged, and wind risk is reviewed."],
  ]);

  it("puts a statement's row first, but its note when the parts are asked for", () => {
    expect(report.rank("inventories")).toEqual([2, 4, 3]);
    expect(report.rank("inventories", "breakdown")[0]).toBe(4);
    expect(report.rank("inventories", "bamboo")[0]).toBe(4);
  });

  it("puts a page that only points elsewhere below the one with the substance", () => {
    expect(report.rank("legal proceedings")).toEqual([5, 1]);
  });

  it("puts a section's start before its continuation", () => {
    expect(report.rank("wind risk")).toEqual([6, 7]);
  });

  it("puts an item ticked 不适用 below one that applies", () => {
    const ticked = load(
      [["十、对外担保", "□适用 √不适用"], ["报告期内，公司为一家渔船厂提供对外担保，金额为五百万元。"]],
      "CN-A",
    );
    expect(ticked.rank("对外担保")).toEqual([2, 1]);
  });
});

describe("a table of the parent company alone", () => {
  const report = load([
    balanceSheet(["Consolidated Balance Sheets"]),
    [
      NOTES,
      "Schedule I (Parent Company Only)",
      "(in millions)",
      YEARS,
      ...sundries(12),
      row("Kite loans", "7,000", "6,000"),
    ],
    ["Note 2. Lending", "(in millions)", YEARS, ...sundries(12), row("Kite loans", "9,000", "8,000")],
  ]);

  it("ranks lower unless it is asked for, and says whose it is", () => {
    expect(report.rank("kite loans")).toEqual([3, 2]);
    expect(report.rank("kite loans", "parent company")[0]).toBe(2);
    expect(report.cut(2, "kite loans")).toMatch(/^\[Parent company only\]/);
    expect(report.cut(3, "kite loans")).not.toContain("[");
  });
});

describe("a fragment of a table", () => {
  const head = ["Northern Region", "(in millions)", YEARS];
  const sales = [
    "Sales:",
    row("Kites", "4,100", "3,900"),
    row("String", "1,200", "1,100"),
    row("Total sales", "5,300", "5,000"),
  ];

  it("keeps a row's title, unit and section, and a total's rows", () => {
    const report = load([[PROSE, ...head, ...sundries(20), ...sales, "Costs:", ...sundries(20)]]);
    for (const word of ["string", "total sales"])
      expect(report.cut(1, word)).toMatch(/Northern Region\n\(in millions\)\n\t?2024\t2023\n.*Sales:\n/s);
    expect(report.cut(1, "total sales")).toContain(
      "Sales:\nKites\t4,100\t3,900\nString\t1,200\t1,100\nTotal sales\t5,300\t5,000",
    );
  });

  it("shows a small table whole, even if it must borrow tokens", () => {
    const report = load([[PROSE, ...head, ...sundries(4), row("String", "1,200", "1,100"), PROSE]]);
    expect(report.cut(1, "string", 60)).not.toContain("Sundry item 0");
    expect(report.cut(1, "string", 60, 42).match(/Sundry item/g)).toHaveLength(4);
  });

  it("carries the head of a table that began on an earlier page", () => {
    const report = load([
      [...head, ...sundries(8)],
      [row("String", "1,200", "1,100"), ...sundries(3)],
    ]);
    expect(report.cut(2, "string")).toMatch(
      /^\[page 1\] Northern Region\n\(in millions\)\n\t?2024\t2023\nString\t1,200/,
    );
  });

  it("names the table and its scale when the head is too long to show", () => {
    const report = load([[...head, ...sundries(20), row("String", "1,200", "1,100")]]);
    expect(report.cut(1, "string", 20)).toMatch(
      /^\[Northern Region\]\n\.\.\.\(in millions\)\n\.\.\.\nString\t1,200\t1,100$/,
    );
  });

  it("uses the stored head of a page that was loaded before tables were read", () => {
    const page = {
      number: 2,
      text: "净利润\t1,000\t900",
      carried: "[page 1] 单位：千元\n项目\t2023年\t2022年",
      tables: [],
    };
    const fragment = cutFragment(page, { keywords: [readKeyword("净利润")], rarities: [1] }, 100);
    expect(fragment).toBe(`${page.carried}\n${page.text}`);
  });
});
