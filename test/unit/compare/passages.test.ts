import fc from "fast-check";
import { expect, it } from "vitest";
import { chaptersNamed, counterparts, headingLines } from "../../../src/compare/find-chapter.ts";
import { comparePassages, countChanges, piecesOf, textOf } from "../../../src/compare/passages.ts";
import { sentencesOf, withoutFurniture } from "../../../src/compare/sentences.ts";

const ENGLISH = [
  "Weather",
  "Our kites need wind, and a calm summer would lower demand. We buy string from two mills in the U.S. Midwest.",
  "Either mill could close without notice. Example Kites Inc. has no third supplier of long-lasting string.",
  "Paper prices rose 12.5% in the year; we may be unable to pass that on. Tariffs could raise them further.",
  "Product safety",
  "A kite that meets a power line can injure its owner. We print a warning on each box and insure against claims.",
];
const CHINESE = [
  "一、天气风险",
  "公司产品的使用依赖风力，若夏季持续无风，市场需求将下降。公司的风筝线采购自两家工厂；任何一家停产都将影响交付。",
  "二、原材料价格风险",
  "报告期内纸张价格上涨12.5%，公司未必能够向客户转嫁成本。关税变化可能进一步推高采购价格。",
];

/** Sets paragraphs in lines of `width` and pages of `height`, with a running head and a page number. */
function typeset(paragraphs, { width = 60, height = 4, head = "Example Kites 2024" } = {}) {
  const lines = paragraphs.flatMap((text) => {
    if (text.includes("\t")) return text;
    return text.match(new RegExp(/[a-z]/.test(text) ? `\\S.{0,${width}}(?= |$)` : `.{1,${width}}`, "g"));
  });
  const pages = [];
  for (let at = 0; at < Math.max(lines.length, 3 * height); at += height) {
    const own = [head, ...lines.slice(at, at + height), String(pages.length + 1)];
    pages.push({ text: own.join("\n"), layout: own.map((line, row) => [row * 12, 10, 0, line.length * 5]) });
  }
  return sentencesOf(withoutFurniture(pages, 1));
}

const changesOf = (from, to) =>
  comparePassages(typeset(from), typeset(to, { width: 45, head: "Example Kites 2025" }))
    .filter(({ change }) => change !== "unchanged")
    .map((passage) => [passage.change, textOf(passage.from), textOf(passage.to)]);

it.each([[ENGLISH], [CHINESE]])(
  "finds no change in reflowed lines, page furniture or moved paragraphs",
  (paragraphs) => {
    const setting = fc.record({ width: fc.integer({ min: 24, max: 120 }), height: fc.integer({ min: 2, max: 9 }) });
    const moved = fc.shuffledSubarray(paragraphs, { minLength: paragraphs.length });
    fc.assert(
      fc.property(setting, setting, moved, (before, after, reordered) => {
        const passages = comparePassages(
          typeset(paragraphs, before),
          typeset(reordered, { ...after, head: "Kites 2025" }),
        );
        expect(countChanges(passages)).toMatchObject({ added: 0, removed: 0, changed: 0 });
      }),
      { seed: 14, numRuns: 150 },
    );
  },
);

it.each([
  ["a number", "12.5%", "125%"],
  ["a sign", "12.5%", "-12.5%"],
  ["a negation", "Either mill could close", "Either mill could not close"],
  ["a qualification at the end", "raise them further.", "raise them further next year."],
])("finds %s", (_, before, after) => {
  const changes = changesOf(
    ENGLISH,
    ENGLISH.map((text) => text.replace(before, after)),
  );
  expect(changes).toEqual([["changed", expect.stringContaining(before), expect.stringContaining(after)]]);
});

it("tells added, removed and reworded text apart, and a row's new amounts from another row", () => {
  const from = [...CHINESE, "风筝销售收入\t1,200\t1,100", "风筝维修收入\t30\t20"];
  const to = [
    CHINESE[0],
    CHINESE[1].replace("两家", "三家"),
    "新增无人机竞争。无人机可能替代风筝。",
    "风筝销售收入\t1,300\t1,200",
    "风筝租赁收入\t30\t20",
  ];
  expect(changesOf(from, to)).toEqual([
    ["changed", "公司的风筝线采购自两家工厂；", "公司的风筝线采购自三家工厂；"],
    ["removed", CHINESE[2], ""],
    ["removed", CHINESE[3], ""],
    ["added", "", to[2]],
    ["changed", from[4], to[3]],
    ["removed", from[5], ""],
    ["added", "", to[4]],
  ]);
});

it("marks words so that each side of a redline reads as it was printed", () => {
  const sentence = (text) => [{ text }];
  fc.assert(
    fc.property(fc.lorem(), fc.string({ unit: "grapheme" }), (before, after) => {
      const pieces = piecesOf({ change: "changed", from: sentence(before), to: sentence(after) });
      const without = (change) => pieces.filter((piece) => piece.change !== change).map(({ text }) => text);
      const bare = (text) => text.normalize("NFKC").replace(/\s/g, "");
      expect([bare(without("added").join("")), bare(without("removed").join(""))]).toEqual([bare(before), bare(after)]);
    }),
    { seed: 14 },
  );
});

const chapters = (...titles) => titles.map((title, at) => ({ title, page: at + 1 }));
const TEN_Q = chapters(
  "Item 1. Financial Statements",
  "Item 2. Management's Discussion and Analysis of Results",
  "Item 1. Legal Proceedings",
  "Item 1A. Risk Factors",
);

it.each([
  ["item 1a", [4]],
  ["risk factor", [4]],
  ["风险因素", [4]],
  ["MD&A", [2]],
  ["Item 1", [1, 3]],
  ["Item 1. Legal Proceedings", [3]],
  ["Item 7", []],
  ["...", []],
])("takes %s for the chapters on pages %j", (section, pages) => {
  expect(chaptersNamed(TEN_Q, section).map(({ page }) => page)).toEqual(pages);
});

it("follows a chapter by its name when its number or wording has changed", () => {
  const earlier = chapters("第三节 公司业务概要", "第四节 经营情况讨论与分析");
  expect(counterparts(earlier, { title: "第三节 管理层讨论与分析", page: 9 }, "第三节")).toEqual([earlier[1]]);
  expect(counterparts(earlier, { title: "第四节 公司治理", page: 9 }, "第四节")).toEqual([]);
});

it("takes the heading, and not a cross-reference above it", () => {
  const lines = ['Item 1A, "Risk Factors," of this report.', "Item 1A. Risk Factors", "Wind may fail."];
  expect(headingLines(lines, TEN_Q[3])).toEqual({ first: 1, last: 1 });
});
