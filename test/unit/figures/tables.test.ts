import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { rowsInFocus } from "../../../src/figures/tables/focus.ts";
import { followAcross, matchedByWording, withOtherPeriods } from "../../../src/figures/tables/follow.ts";
import { asPrinted, joinTables } from "../../../src/figures/tables/join.ts";
import { labelKey } from "../../../src/figures/tables/labels.ts";
import { matchWords, readWords } from "../../../src/figures/tables/match-words.ts";
import { columnsOf } from "../../../src/figures/tables/periods.ts";
import { rowName, rowsNamed, totalsAmong } from "../../../src/figures/tables/pick-rows.ts";
import { mergeStatementParts } from "../../../src/figures/tables/statement.ts";
import { stateUnits } from "../../../src/figures/tables/units.ts";
import { toDataset } from "../../../src/tools/reports/table/dataset.ts";
import { periodName, TABLE_WORDS } from "../../../src/tools/reports/table/words.ts";
import { makeTable } from "../../support/tables.ts";

/** A report's table, with its own year and the year before. */
const report = (year, lines, { title = "Sales", heads = [`${year}`, `${year - 1}`], ...options } = {}) => ({
  table: makeTable(title, heads, lines, options),
  source: { id: `doc_${year}`, name: `${year}a4`, reportType: `${year}a4`, periodEnd: `${year}-12-31` },
});
const join = (tables, restated = false) => joinTables(tables, { restated });
const linesOf = (joined) =>
  joined.rows.map((row) => [rowName(row), ...row.values.map((one) => one?.value ?? "-")].join(" | "));

describe("rows of two reports", () => {
  it.each([
    [
      "join when only the numbers in the label change",
      ["Stock, 48 issued | 5 | 4"],
      ["Stock, 49 issued | 6 | 5"],
      ["Stock, 49 issued | 4 | 5 | 6"],
    ],
    ["join by label", ["Tea | 20 | 10"], ["Tea (1) | 30 | 20"], ["Tea (1) | 10 | 20 | 30"]],
    [
      "join under the new label when the figures prove it",
      ["Tea | 215 | 10"],
      ["Leaf | 30 | 215"],
      ["Leaf | 10 | 215 | 30"],
    ],
    [
      "stay apart when the figures differ",
      ["Tea | 215 | 10"],
      ["Leaf | 30 | 216"],
      ["Tea | 10 | 215 | -", "Leaf | - | - | 30"],
    ],
    [
      "stay apart when so few digits could agree by chance",
      ["Tea | 5 | 1"],
      ["Fees | 7 | 5"],
      ["Tea | 1 | 5 | -", "Fees | - | - | 7"],
    ],
    [
      "stay apart when only dashes agree",
      ["Tea | - | 123"],
      ["Fees | 7 | -"],
      ["Tea | 123 | - | -", "Fees | - | - | 7"],
    ],
    [
      "stay apart when two rows fit equally",
      ["Tea | 215 | 1", "Cups | 215 | 2"],
      ["Leaf | 3 | 215"],
      ["Tea | 1 | 215 | -", "Cups | 2 | 215 | -", "Leaf | - | - | 3"],
    ],
    [
      "join within their sections",
      ["Current > Tax | 2 | 1", "Deferred > Tax | 5 | 4"],
      ["Deferred > Tax | 6 | 5", "Current > Tax | 3 | 2"],
      ["Deferred > Tax | 4 | 5 | 6", "Current > Tax | 1 | 2 | 3"],
    ],
    [
      "stay apart in different sections",
      ["Assets > Tax | 2 | 1"],
      ["Debts > Tax | 9 | 8"],
      ["Assets > Tax | 1 | 2 | -", "Debts > Tax | - | - | 9"],
    ],
    [
      "follow a reworded section",
      ["Costs > Rent | 123 | 1", "Costs > Other | 2 | 1"],
      ["Expenses > Rent | 4 | 123", "Expenses > Other | 5 | 3"],
      ["Expenses > Rent | 1 | 123 | 4", "Expenses > Other | 1 | 2 | 5"],
    ],
    [
      "tell totals with no label apart by the row above",
      ["Tea | 2 | 1", " | 2 | 1", "Cups | 5 | 4", " | 5 | 4"],
      ["Tea | 3 | 2", " | 3 | 2", "Cups | 6 | 5", " | 6 | 5"],
      ["Tea | 1 | 2 | 3", " | 1 | 2 | 3", "Cups | 4 | 5 | 6", " | 4 | 5 | 6"],
    ],
    [
      "keep a dropped row under the one that it followed",
      ["Tea | 2 | 1", "Cups | 9 | 8", "Total | 11 | 9"],
      ["Tea | 3 | 2", "Total | 3 | 11"],
      ["Tea | 1 | 2 | 3", "Cups | 8 | 9 | -", "Total | 9 | 11 | 3"],
    ],
    [
      "stay apart in two currencies",
      ["Tea | 215 | 10"],
      ["Tea [EUR] | 30 | 215"],
      ["Tea | 10 | 215 | -", "Tea | - | - | 30"],
    ],
  ])("%s", (_, earlier, later, expected) => {
    expect(linesOf(join([report(2023, earlier), report(2024, later)]))).toEqual(expected);
  });

  it("give every column whole from the report that it names, each cell once and in its own unit", () => {
    const line = fc.tuple(
      fc.constantFrom("Tea", "A > Tea", "B > Tea", "", "Cups [EUR]", "Cups"),
      fc.integer({ min: 111, max: 114 }),
      fc.integer({ min: 111, max: 114 }),
    );
    const lines = fc.array(
      line.map((parts) => parts.join(" | ")),
      { minLength: 1, maxLength: 6 },
    );
    const property = fc.property(fc.array(lines, { minLength: 2, maxLength: 4 }), fc.boolean(), (all, restated) => {
      const reports = all.map((one, at) => report(2020 + at, one));
      const joined = join(reports, restated);
      const { columnUnits, rows } = stateUnits(joined);
      for (const [at, { source, head }] of joined.columns.entries()) {
        const { table } = reports.find((one) => one.source === source);
        const printed = table.rows.map(
          ({ cells, unit }) => `${cells[table.columns.findIndex((one) => one.head === head)].value} ${unit}`,
        );
        const given = rows.flatMap(({ values, unit }) =>
          values[at] === null ? [] : `${values[at]} ${columnUnits[at] ?? unit}`,
        );
        expect(given.sort()).toEqual(printed.sort());
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe("restatements", () => {
  const changes = ({ rows }) =>
    rows.flatMap((row) =>
      [...row.restatements.values()].map(({ first, last }) => [first.value?.value, last.value?.value]),
    );

  it("keep both values, whichever is shown", () => {
    const reports = [report(2023, ["Tea | 20 | 10"]), report(2024, ["Tea | 30 | 19"])];
    expect([linesOf(join(reports)), linesOf(join(reports, true))]).toEqual([
      ["Tea | 10 | 20 | 30"],
      ["Tea | 10 | 19 | 30"],
    ]);
    for (const restated of [false, true]) expect(changes(join(reports, restated))).toEqual([[20, 19]]);
  });

  it("do not count the rounding from thousands to millions", () => {
    const thousands = report(2023, ["Tea | 20449 | 1", "Cups | 20449 | 1"], { exponent: 3 });
    const millions = report(2024, ["Tea | 30 | 20", "Cups | 30 | 21"], { exponent: 6 });
    expect(changes(join([thousands, millions]))).toEqual([[20_449_000, 21_000_000]]);
  });

  it("read the columns before and after an adjustment as one period", () => {
    const later = report(2024, ["收入 | 30 | 19 | 20"], { heads: ["2024年", "2023年 调整后", "2023年 调整前"] });
    const reports = [report(2023, ["收入 | 20 | 10"]), later];
    expect([linesOf(join(reports)), linesOf(join(reports, true))]).toEqual([
      ["收入 | 10 | 20 | 30"],
      ["收入 | 10 | 19 | 30"],
    ]);
  });
});

describe("columns", () => {
  it.each([
    ["2024 年 占营业收入比重", "占营业收入比重"],
    ["本期发生额 成本", "发生额 成本"],
    ["Year ended December 31, 2024 Asia Pacific", "Asia Pacific"],
    ["Three Months Ended June 30, 2024 Marketing (Unaudited)", "Marketing"],
    ["截至二零二四年六月三十日止六個月 零售 人民幣千元", "零售"],
    ["Retail 2024 HK$'000 (Restated)", "Retail"],
  ])("%s is the head %s", (head, measure) => {
    const period = { periodEnd: "2024-12-31", months: 12 };
    const table = {
      page: 1,
      columns: [
        { head, ...period },
        { head: "Total", ...period },
      ],
    };
    expect(columnsOf({ table }, 0)[0].measure).toBe(measure);
  });

  it("of a table with one head continue the head that its title names", () => {
    const both = report(2023, ["Tea | 20 | 2"], { heads: ["2023 Sales", "2023 Profit"] });
    expect(linesOf(join([both, report(2024, ["Tea | 30 | 20"], { title: "Segments / Sales" })]))).toEqual([
      "Tea | 20 | 2 | 30",
    ]);
  });

  it("match across a 52-week year's moving end, but not across lengths or with no period", () => {
    const [earlier, later] = [
      report(2023, ["Tea | 20 | 10 | 5"], { heads: ["2023", "2022", "Change"] }),
      report(2024, ["Tea | 30 | 20 | 6 | 7"], { heads: ["2024", "2023", "2023 Q4", "Change"] }),
    ];
    earlier.table.columns[0].periodEnd = "2023-12-30";
    later.table.columns[2].months = 3;
    expect(join([earlier, later]).columns.map(({ head, source }) => `${head} of ${source.name}`)).toEqual([
      "2022 of 2023a4",
      "2023 of 2023a4",
      "2023 Q4 of 2024a4",
      "Change of 2023a4",
      "2024 of 2024a4",
      "Change of 2024a4",
    ]);
  });

  it.each([
    ["2025a4", "2025-02-01", "2023-01-28", 12, "FY2023"],
    ["2025a4", "2025-06-30", "2024-09-30", 3, "Q1 2025"],
    ["2025q3", "2025-09-27", "2024-09-28", 9, "9M 2024"],
    ["2025h2", "2025-06-30", "2024-12-31", 12, "FY2024"],
    ["2025h2", "2025-06-30", "2025-06-30", 12, "12 months to 2025-06-30"],
    ["2025a4", "2025-12-31", "2024-12-31", undefined, "2024-12-31"],
  ])("of %s, which ends on %s: %s and %s months is %s", (reportType, end, periodEnd, months, name) => {
    expect(periodName({ periodEnd, months, source: { reportType, periodEnd: end } }, TABLE_WORDS.en)).toBe(name);
  });
});

describe("following a table", () => {
  const known = report(2024, ["North | 310 | 215", "South | 420 | 325"], { title: "Sales by region" });
  const follow = (...candidates) => followAcross(known, 1, [candidates, []]).slice(0, -1);

  it("takes the one whose figures overlap, whatever its title", () => {
    const assets = report(2023, ["North | 915 | 811", "South | 725 | 611"], { title: "Assets by region" });
    const sales = report(2023, ["North | 215 | 111", "South | 325 | 222"], { title: "Geography" });
    expect(follow(assets, sales)).toEqual([sales]);
    expect(follow(assets)).toEqual([]);
  });

  it("takes a wholly restated table by its title, but never the parent company's", () => {
    const lines = ["North | 216 | 111", "South | 326 | 222"];
    expect(follow(report(2023, lines, { title: "Sales by region" }))).toHaveLength(1);
    expect(follow(report(2023, lines, { title: "Sales by region", entity: "Parent" }))).toEqual([]);
  });

  it("brings the same report's twin for the year before, unless two fit", () => {
    const [now, before, rival] = [2024, 2023, 2023].map((year) =>
      report(2024, ["Sales | 1 | 2"], { heads: [`${year} North`, `${year} South`] }),
    );
    expect(withOtherPeriods(now, [now, before])).toEqual([before, now]);
    expect(withOtherPeriods(now, [now, before, rival])).toEqual([now]);
  });

  it("never takes another table of the same note for a restated one", () => {
    const note = "Note 19. Business segments and geographic information: Segment results / ";
    const sales = report(2024, ["North | 310 | 215", "South | 420 | 325"], { title: `${note}Net sales` });
    const lines = ["North | 915 | 215 | 811 | 12", "South | 725 | 13 | 611 | 14"];
    const heads = ["2023 Assets", "2023 Spending", "2022 Assets", "2022 Spending"];
    const assets = report(2023, [...lines, "East | 1 | 2 | 3 | 4"], { title: `${note}Other items`, heads });
    const profit = report(2023, ["North | 91 | 81", "South | 72 | 61"], { title: `${note}Profit` });
    expect(followAcross(sales, 1, [[assets, profit], []])).toEqual([sales]);
  });

  describe("into a report that prints none of its periods", () => {
    const segments = (year, ...titles) =>
      titles.map((title, at) =>
        report(year, [`Sales | ${year + at} | 811`, `Operating income | ${300 + at} | 211`], { title, page: at + 1 }),
      );
    const titleFollowed = (later, earlier) =>
      followAcross(later[0], 1, [earlier, later]).find((found) => found !== later[0])?.table.title;

    it("takes the sibling that its title names", () => {
      const later = segments(2024, "Selected data of the Coastal segment", "Selected data of the Inland segment");
      const earlier = segments(2020, "Data for the Inland segment", "Data for the Coastal segment");
      expect(titleFollowed(later, earlier)).toBe("Data for the Coastal segment");
    });

    it.each([
      [
        "another measure",
        ["Income by reportable segments", "Revenue by reportable segments"],
        ["Revenue by reportable segments"],
      ],
      ["a former segment", ["Safety and Kites Business", "Balloons Business"], ["Kites Business", "Balloons Business"]],
      ["one of several with its title", ["Operating expenses", "Operating expenses"], ["Operating expenses"]],
      ["another note", ["30、长期借款分类", "22、短期借款分类"], ["22、短期借款分类"]],
      ["a note whose name differs by a character", ["44、其他流动负债"], ["52、其他非流动负债"]],
      [
        "the same table of another note",
        ["6、合同资产: 按坏账计提方法分类披露"],
        ["5、应收账款: 按坏账计提方法分类披露"],
      ],
    ])("never takes %s", (_, later, earlier) => {
      expect(titleFollowed(segments(2024, ...later), segments(2020, ...earlier))).toBeUndefined();
    });

    it("takes a Chinese note that is numbered anew and has gained a heading", () => {
      const later = segments(2024, "55、现金流量表项目: （1） 与经营活动有关的现金 收到的其他与经营活动有关的现金");
      const earlier = segments(2020, "50、现金流量表项目: （1） 收到的其他与经营活动有关的现金");
      expect(titleFollowed(later, earlier)).toBe(earlier[0].table.title);
    });

    it("names a table that only a reworded title ties to the next", () => {
      const [reworded, same, latest] = [
        ...segments(2016, "Sales by geography"),
        ...segments(2020, "Sales by region (in millions)"),
        ...segments(2024, "Sales by region"),
      ];
      expect(matchedByWording([reworded, same, latest])).toEqual([reworded]);
      expect(matchedByWording([...segments(2023, "Sales by geography"), latest])).toEqual([]);
    });
  });

  it("takes neither of two that nothing tells apart", () => {
    const twins = [1, 2].map((value) =>
      report(2020, [`North | ${value} | 1`, "South | 3 | 2"], { title: "Sales by region" }),
    );
    expect(follow(...twins)).toEqual([]);
  });
});

describe("labels", () => {
  it.each([
    ["一、营业总收入", "營業總收入"],
    ["投资收益（损失以“－”号填列）", "加：投资收益"],
    ["Net income (loss)", "Net income"],
    ["R&D (Note 4)", "R and D"],
  ])("%s is %s", (a, b) => expect(labelKey(a)).toBe(labelKey(b)));

  it.each([
    ["Loans (current)", "Loans (non-current)"],
    ["Notes due 2025", "Notes due 2026"],
    ["1.5% notes", "5% notes"],
    ["1.25% notes", "12.5% notes"],
  ])("%s is not %s", (a, b) => expect(labelKey(a)).not.toBe(labelKey(b)));

  const lines = [
    "Sales > Tea 茶葉 | 1 | 1",
    "Sales > Cups (a) | 1 | 1",
    "Sales > = | 2 | 2",
    "Profit > Tea 茶葉 | 1 | 1",
    "Profit > Total = | 1 | 1",
  ];
  const { rows } = join([report(2024, lines)]);
  it.each([
    ["tea", [0, 3]],
    ["茶叶", [0, 3]],
    ["Profit > Tea", [3]],
    ["cups", [1]],
    ["Sales >", [2]],
    ["Sales", [0, 1, 2]],
    ["Te", []],
    ["Sales > Total", []],
    ["()", []],
  ])("%s names rows %j", (name, indexes) => {
    expect(rowsNamed(name, rows).map((row) => rows.indexOf(row))).toEqual(indexes);
  });

  it("counts a total as one only beside its parts", () => {
    expect([...totalsAmong(rows)]).toEqual([rows[2], rows[4]]);
    expect(totalsAmong([rows[2], rows[4]]).size).toBe(0);
  });
});

it("makes one table of a statement's parts, with each total still over its own rows", () => {
  const parts = [
    ["Cash | 1 | 1", "Assets = | 1 | 1"],
    ["Debt | 1 | 1", "Debts = | 1 | 1"],
  ].map((lines) => report(2024, lines).table);
  expect(mergeStatementParts(parts).map(({ rows }) => rows.map((row) => row.parts))).toEqual([
    [undefined, [0], undefined, [2]],
  ]);
  expect(mergeStatementParts([parts[0], report(2023, ["Debt | 1 | 1"]).table])).toHaveLength(2);
});

it("charts an 'of which' row only when it and the next rows add up to the row above", () => {
  const lines = [
    "一、营业总收入 | 10 | 8",
    "其中：营业收入 | 9 | 7",
    "利息收入 | 1 | 1",
    "财务费用 | 3 | 2",
    "其中：利息费用 | 4 | 2",
  ];
  const table = join([report(2024, lines)]);
  const totals = totalsAmong(table.rows);
  expect([...totals]).toEqual([table.rows[0]]);
  expect(rowsInFocus(table, totals, "")).toEqual(table.rows.slice(0, 4));
});

it("charts a table's amounts, not the change that is printed beside them", () => {
  const table = asPrinted(report(2024, ["North | 11 | 10 | 10"], { heads: ["2024", "2023", "Change %"] }));
  const documents = { doc_2024: { company: "Acme", reportType: "2024a4", kind: "periodic_report" } };
  const { series } = toDataset(table, new Set(), [], { company: "Acme", language: "en", documents, asked: "" });
  expect(series.filter(({ isAside }) => !isAside).map(({ name }) => name)).toEqual(["North"]);
});

it.each([
  ["前五名客户", "期末余额前五名的应收账款", ["客户一", "客户二"], false],
  ["前五名客户", "公司前 5 大客户资料", ["甲", "乙"], true],
  ["前五名应收账款", "期末余额前五名的应收账款", ["客户一", "客户二"], true],
  ["revenues by geography", "The breakdown of revenues", ["North America", "Greater China"], true],
  ["revenues by geography", "The breakdown of revenues", ["Shoes", "Shirts"], false],
  ["revenues by geography", "The breakdown of assets", ["North America", "Greater China"], false],
  ["revenue by region", "Segment and Geographic Information: Results", ["Revenues", "Marketing"], false],
])("%s is answered by %s of %j: %s", (words, title, labels, isAnswer) => {
  const lines = labels.map((label) => `${label} | 1`);
  expect(matchWords(readWords(words), makeTable(title, ["2024"], lines)).coverage >= 0.7).toBe(isAnswer);
});

describe("of two tables that both have the words", () => {
  const scoreOf = (words, table) => matchWords(readWords(words), table).score;

  it("one whose heading is those words alone comes first, whatever line follows the heading", () => {
    const titled = (title) => scoreOf("主要会计数据", makeTable(title, ["2024"], ["甲 | 1", "乙 | 2"]));
    expect(titled("（一） 主要会计数据 公司是否需追溯调整或重述以前年度会计数据")).toBeGreaterThan(
      titled("（三） 主要会计数据发生变动的情况及原因"),
    );
  });

  it("one with figures by period comes before one with neither periods nor units", () => {
    const results = makeTable("Note 9 - Segment information", ["2024"], ["North | 1", "South | 2"]);
    const rows = results.rows.map(({ unit, ...row }) => row);
    const floorSpace = { ...results, title: "Segment", columns: [{ head: "Square feet" }], rows };
    expect(scoreOf("segments", results)).toBeGreaterThan(scoreOf("segments", floorSpace));
  });
});
