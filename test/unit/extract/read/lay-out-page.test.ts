import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { countWide } from "../../../../src/extract/read/characters.ts";
import { layOutPage } from "../../../../src/extract/read/pdf/read-pdf.ts";

// Chinese is laid out from text items made here, because a PDF of it would need a font that the machine may lack.
type Item = [text: string, x: number, y: number, size?: number];

const layOut = (items: Item[]) =>
  layOutPage({
    width: 600,
    height: 840,
    textItems: items.map(([text, x, y, size = 10]) => {
      return { text, x, y, width: ((text.length + countWide(text)) * size) / 2, height: size, fontSize: size };
    }),
  });
const lines = (items: Item[]) => layOut(items).text.split("\n");
/** Cells at one height, 150 points apart. An empty one is left out. */
const row = (y: number, ...cells: string[]) => cells.map((text, column): Item => [text, 50 + 150 * column, y]);

describe("wrapped cells", () => {
  it("joins a label that wraps around its numbers", () => {
    const items = [
      row(80, "营业收入", "9,000.00", "8,000.00"),
      row(94, "归属于股东的扣除非经"),
      row(100, "", "1,234.50", "1,100.25"),
      row(106, "常性损益的净利润"),
      row(120, "总资产", "7,000.00", "6,000.00"),
    ];
    expect(lines(items.flat())).toEqual([
      "营业收入\t9,000.00\t8,000.00",
      "归属于股东的扣除非经常性损益的净利润\t1,234.50\t1,100.25",
      "总资产\t7,000.00\t6,000.00",
    ]);
  });

  it("joins a label of three lines only where the row stands apart from its neighbours", () => {
    const label = [
      row(88, "处置固定资产和其他"),
      row(100, "长期资产收回的现金", "1,200", "1,100"),
      row(112, "净额"),
    ].flat();
    expect(lines([...row(74, "利息", "5", "6"), ...label, ...row(126, "股利", "7", "8")])[1]).toBe(
      "处置固定资产和其他长期资产收回的现金净额\t1,200\t1,100",
    );
    expect(lines([...row(76, "利息", "5", "6"), ...label, ...row(124, "股利", "7", "8")])).toHaveLength(5);
  });

  it("joins English with a space", () => {
    const items = [row(94, "Purchase of plant"), row(100, "", "(1,200)", "(900)"), row(106, "and equipment")];
    expect(lines(items.flat())).toEqual(["Purchase of plant and equipment\t(1,200)\t(900)"]);
  });

  it("joins the parts of an amount that wraps in a narrow cell, sign and all", () => {
    const items = [row(94, "", "12,345,678.", "-"), row(100, "合计", "", "", "5.20%"), row(106, "", "90", "7,654.32")];
    expect(lines(items.flat())).toEqual(["合计\t12,345,678.90\t-7,654.32\t5.20%"]);
  });

  it.each([[["1,200", "300"]], [["-", "7,654.32"]], [["1,200.00", "50"]]])(
    "leaves the two rows %j under one spanning label apart",
    ([upper, lower]) => {
      expect(lines([row(94, "", upper), row(100, "港口"), row(106, "", lower)].flat())).toEqual([upper, "港口", lower]);
    },
  );
});

describe("cells", () => {
  it("closes up letter-spaced Chinese, and keeps spaces between words", () => {
    const items = [
      row(50, "綜 合 損 益 表"),
      row(70, "張三 李四"),
      [
        ["合", 50, 90],
        ["计", 90, 90],
        ["1,200", 300, 90],
      ] as Item[],
    ];
    expect(lines(items.flat())).toEqual(["綜合損益表", "張三 李四", "合计\t1,200"]);
  });

  it("leaves full-width and look-alike characters as printed", () => {
    expect(lines(row(50, "⻓期借款（Ａ股）"))).toEqual(["⻓期借款（Ａ股）"]);
  });

  it("parts figures that nearly touch, or that come as one run", () => {
    expect(
      lines([
        ["存货", 50, 50],
        ["1,200.00", 72, 50],
        ["3,400.00", 112, 50],
        ["5,600.00 8.22", 300, 50],
      ]),
    ).toEqual(["存货\t1,200.00\t3,400.00\t5,600.00\t8.22"]);
  });

  it("never makes a raised footnote number a digit of the figure before it", () => {
    expect(
      lines([
        ["Revenue", 50, 50],
        ["1,200", 200, 50],
        ["3", 225, 49, 6],
      ]),
    ).toEqual(["Revenue\t1,200 ³"]);
  });

  it("takes a dotted leader for the gap between two cells", () => {
    expect(lines(row(50, "Inventories . . . . . . . . . 1,200"))).toEqual(["Inventories\t1,200"]);
  });
});

describe("columns", () => {
  const english = ["The group opened two new berths and", "handled more ships than in any year", "before."];
  const chinese = ["本集團年內啟用兩個新泊位，處理", "船舶數目為歷年之冠。"];
  const column = (texts: string[], x: number) => texts.map((text, line): Item => [text, x, 100 + 12 * line]);

  it("reads English and then the Chinese beside it", () => {
    expect(lines([...column(english, 50), ...column(chinese, 300)])).toEqual([...english, ...chinese]);
  });

  it("keeps a bilingual table's rows whole", () => {
    const figures = [...column(["1,200", "3,400"], 480), ...column(["1,100", "3,300"], 540)];
    expect(lines([...column(english, 50), ...column(chinese, 300), ...figures])[1]).toBe(
      `${english[1]}\t${chinese[1]}\t3,400\t3,300`,
    );
  });

  it("keeps the rows of a table of words", () => {
    const names = [1, 2, 3, 4].map((number) => `Amendments to Harbour Standard No ${number}`);
    const titles = ["Berths", "Cranes", "Pilots", "Tugs"].map((word) => `Disclosure of Charges Paid for ${word}`);
    expect(lines([...column(names, 50), ...column(titles, 300)])).toEqual(
      names.map((name, at) => `${name}\t${titles[at]}`),
    );
  });
});

it("loses no character of any page, and gives every cell its edges", () => {
  const text = fc.constantFrom(
    "1,234.50",
    "(56)",
    "$",
    "%",
    "-",
    "净利润",
    "合",
    "Total of the many assets held",
    "a\tb\nc",
  );
  const item = fc.tuple(text, fc.nat(50), fc.nat(40));
  const items = fc.uniqueArray(item, { selector: ([, x, y]) => `${x} ${y >> 1}`, maxLength: 60, size: "max" });
  const characters = (all: string) => [...all.replace(/\s/g, "")].sort().join("");
  fc.assert(
    fc.property(items, (placed) => {
      const page = layOut(placed.map(([words, x, y]) => [words, x * 10, y * 6]));
      expect(characters(page.text)).toBe(characters(placed.map(([words]) => words).join("")));
      const cells = page.text ? page.text.split("\n").map((line) => line.split("\t").length) : [];
      expect(page.layout.map((entry) => entry.length / 2 - 1)).toEqual(cells);
    }),
    { seed: 7, numRuns: 300 },
  );
});
