import { describe, expect, it } from "vitest";
import { headsOf, read, rowsOf } from "./print.ts";

const labelsOf = (table) => table?.rows.map(({ label }) => label);

describe("page numbers", () => {
  const equity = `
    Consolidated Statements of Equity
    (in millions)
    |Common stock|Total
    Balance at May 31, 2023|$10|$1,200
    Net income||300
    Balance at May 31, 2024|$10|$1,500
    ---
    Notes to the Financial Statements
    Note 1 Accounting policies||41
    Note 2 Inventories of kites||42
    Note 3 Income taxes||43`;
  const notes = ["Note 1 Accounting policies", "Note 2 Inventories of kites", "Note 3 Income taxes"];

  it("are not rows of the statement before an index", () => {
    const tables = read("US 2024a4", [equity, ...notes].join("\n---\n"));
    expect(tables.map(labelsOf)).toEqual([["Balance at May 31, 2023", "Net income", "Balance at May 31, 2024"]]);
  });

  it("make no table of a mainland list of contents", () => {
    const titles = ["第一节 释义", "第二节 公司简介", "第三节 经营讨论", "第四节 财务报告"];
    const contents = ["目录", ...titles.map((title, at) => `${title}|${at + 2}`)].join("\n");
    expect(read("CN-A 2024a4", [contents, ...titles].join("\n---\n"))).toEqual([]);
  });

  it("are told from small counts that rise, though the labels are headings too", () => {
    const segments = ["Kites and gliders", "Balloons", "Paper lanterns"];
    const plants = "Plants by segment\n|Number of plants\nKites and gliders|3\nBalloons|9\nPaper lanterns|14";
    const [table] = read("US 2024a4", [plants, ...segments].join("\n---\n"));
    expect(labelsOf(table)).toEqual(segments);
  });
});

describe("where a table ends", () => {
  it("is at the next section of a mainland report", () => {
    const [first, second] = read(
      "CN-A 2024a4",
      `七、合并范围变化
      公司名称|出资额|出资比例
      示例甲公司|5,000,000.00|100.00%
      示例乙公司|2,000,000.00|60.00%
      ---
      八、聘任会计师事务所情况
      现聘任的会计师事务所
      报酬（万元）||116
      连续年限||6
      签字会计师的连续年限||2`,
    );
    expect(labelsOf(first)).toEqual(["示例甲公司", "示例乙公司"]);
    expect(rowsOf(second)?.[0]).toContain("报酬（万元）: 1160000 CNY");
  });

  it("is not at a heading that goes on with the table's own numbering", () => {
    const tables = read(
      "CN-A 2024a4",
      `单位：元
      项目|房屋|合计
      一、账面原值
      1.期末余额|9,000.00|9,000.00
      二、减值准备
      1.期初余额
      2、本期增加金额
      三、账面价值
      1.期末账面价值|7,000.00|7,000.00`,
    );
    expect(tables.map(labelsOf)).toEqual([["1.期末余额", "1.期末账面价值"]]);
  });

  it("is at the next note of a Hong Kong report", () => {
    const tables = read(
      "HK 2024a4",
      `|2024|2023
      |HK$'000|HK$'000
      Tax losses|2,518|1,200
      Other losses|1,299|1,100
      24. SHARE CAPITAL
      |Number of
      |shares|HK$'000
      Authorised|2,000,000,000|20,000`,
    );
    expect(tables.map(rowsOf)).toEqual([
      ["Tax losses: 2518000 HKD, 1200000 HKD", "Other losses: 1299000 HKD, 1100000 HKD"],
      ["Authorised: 2000000000 shares, 20000000 HKD"],
    ]);
  });

  it("is at a note whose number stands by itself", () => {
    const tables = read(
      "HK 2024a4",
      `||二零二三年
      ||千港元
      超過90日||145,804
      90日以內||1,200
      ---
      9.|出售
      現金||4,320
      投資物業||36,723`,
    );
    expect(labelsOf(tables[0])).toEqual(["超過90日", "90日以內"]);
  });

  it("is at a head that counts people", () => {
    const tables = read(
      "CN-A 2024a4",
      `单位：万元
      项目|本期数|上期数
      研发人员薪酬合计|1,200.00|1,100.00
      学历结构类别||学历结构人数
      博士研究生||79
      硕士研究生||12`,
    );
    expect(tables.map(rowsOf)).toEqual([
      ["研发人员薪酬合计: 12000000 CNY, 11000000 CNY"],
      ["博士研究生: 79 ?", "硕士研究生: 12 ?"],
    ]);
  });

  it("is before a sentence that happens to end in an amount", () => {
    const tables = read(
      "CN-A 2024a4",
      `单位：万元
      分部|本期数|上年同期数
      风筝|2,000.00|1,000.00
      气球|3,000.00|1,500.00
      收入 2,000.00 万元，其中服务收入 1,322.87`,
    );
    expect(tables.map(labelsOf)).toEqual([["风筝", "气球"]]);
  });
});

describe("where a table with no heads starts", () => {
  it("is at its first row, however small the number", () => {
    const [table] = read("CN-A 2024a4", "研发人员情况表\n\n研发人员的数量|806\n其中博士|88\n其中硕士|120");
    expect(headsOf(table)).toEqual([""]);
    expect(table?.rows.map(({ cells }) => cells[0]?.value)).toEqual([806, 88, 120]);
  });

  it("is at a first row that has only a dash", () => {
    const [table] = read("US 2024a4", "Our debt matures as follows (in millions):\n2025|$-\n2026|511\nTotal debt|$511");
    expect(rowsOf(table)).toEqual(["2025: -", "2026: 511000000 USD", "Total debt: 511000000 USD"]);
  });
});

describe("where a label ends", () => {
  it("is where the remark beside it ends", () => {
    const [table] = read(
      "CN-A 2024a4",
      `单位：元
      项目|本期金额|上期金额|说明
      政府补助|1,500.00|1,300.00
      除同示例公司正常经营业务相关的有效套期保|||主要系
      值业务以外持有金融资产和金融负债产生公允|3,100.00|1,000.00|风筝期货
      价值变动以及处置金融资产和金融负债的损失|||的变动。
      其他|400.00|200.00
      合计|5,000.00|2,500.00`,
    );
    expect(labelsOf(table)).toEqual([
      "政府补助",
      "除同示例公司正常经营业务相关的有效套期保值业务以外持有金融资产和金融负债产生公允价值变动以及处置金融资产和金融负债的损失",
      "其他",
      "合计",
    ]);
  });

  it("is before the heading of the next breakdown", () => {
    const [table] = read(
      "CN-A 2024h2",
      `单位：元
      |营业收入|营业成本
      分产品或服务
      分行业
      风筝制造行业|2,800.00|1,100.00
      风筝租赁以及与之相关的培训赛事和维修行业|300.00|400.00
      ^分产品
      软翅风筝|3,100.00|1,500.00`,
    );
    expect(table.rows.map(({ section, label }) => `${section} > ${label}`)).toEqual([
      "分行业 > 风筝制造行业",
      "分行业 > 风筝租赁以及与之相关的培训赛事和维修行业",
      "分产品 > 软翅风筝",
    ]);
  });

  it("is under its amounts, when they stand between its two lines", () => {
    const [table] = read(
      "CN-A 2024q3",
      `单位：元
      项目|本报告期|年初至报告期末
      营业收入|4,000,000.00|12,000,000.00
      经营活动产生的现金流量净额及其他经营性的现金|3,000,000.00|9,000,000.00
      ^基本每股收益
      ^|0.94|2.75
      ^（元/股）`,
    );
    expect(rowsOf(table)?.slice(1)).toEqual([
      "经营活动产生的现金流量净额及其他经营性的现金: 3000000 CNY, 9000000 CNY",
      "基本每股收益（元/股）: 0.94 CNY/share, 2.75 CNY/share",
    ]);
  });

  it("is on the next line, when it is the only full line without amounts", () => {
    const [table] = read(
      "CN-A 2024a4",
      `单位：元
      项目|第一季度|第二季度
      营业收入|38,770|38,362
      净利润|14,932|10,947
      扣除非经常性损益之后归属于本示例银行全体普通股股
      东的净利润|14,906|10,974`,
    );
    expect(labelsOf(table)?.at(-1)).toBe("扣除非经常性损益之后归属于本示例银行全体普通股股东的净利润");
  });
});

describe("what a table stands under", () => {
  it("is still the parent company's notes after a blank row that is numbered like a part", () => {
    const note = (heading) =>
      `${heading}\n单位：元\n项目|本期发生额|上期发生额\n收入|3,000.00|2,000.00\n合计|3,000.00|2,000.00`;
    const sketch = ["十九、母公司财务报表主要项目注释", note("3、长期股权投资"), "二、联营企业", note("4、营业收入")];
    expect(read("CN-A 2024a4", sketch.join("\n")).map(({ entity }) => entity)).toEqual(["母公司", "母公司"]);
  });

  it("is not the statement before, on a new sheet under the company's name", () => {
    const tables = read(
      "US 2024a4",
      `Consolidated Statements of Cash Flows
      |2024|2023
      Net earnings|$1,400|$1,200
      Depreciation|900|800
      ---
      FICTIVE KITES, INC.
      |Three Months Ended|<
      Coastal Segment Results|June 30, 2024|June 30, 2023
      Revenue|$13,531|$14,993`,
    );
    expect(tables.at(-1)?.title).toBe("Coastal Segment Results");
  });
});

it("does not read the last year of a wrapped label as a negative amount", () => {
  const sketch = "(in millions)\n|Principal|Cash paid\nOther notes|$1,000|$1,100\nNotes due 2032\n-2056|5,032|5,587";
  expect(
    read("US 2024a4", sketch)[0]
      ?.rows.at(-1)
      ?.cells.map((cell) => cell?.value),
  ).toEqual([5032e6, 5587e6]);
});

describe("a row", () => {
  it("does not take in a heading that ends in 'and other'", () => {
    const [table] = read(
      "US 2024a4",
      `(In millions)|2024|2023
      Cash|$1,200|$1,100
      Prepaid expenses and other
      .Prepaid taxes|1,645|1,642`,
    );
    expect(rowsOf(table)?.[1]).toBe("Prepaid expenses and other > Prepaid taxes: 1645000000 USD, 1642000000 USD");
  });

  it("does not take in the blank row that stands closely under a total", () => {
    const lines = [
      ["单位：元", [310, 9, 500, 533]],
      ["项目\t期末余额\t期初余额", [335, 9, 71, 107, 337, 373, 497, 533]],
      ["未分配利润\t358,100.12\t444,200.10", [353, 8, 71, 116, 310, 373, 470, 533]],
      ["归属于母公司所有者权益合计\t579,300.28\t684,100.12", [371, 9, 62, 179, 301, 373, 461, 533]],
      ["少数股东权益", [384, 9, 71, 125]],
      ["所有者权益合计\t579,300.28\t684,100.12", [397, 8, 62, 125, 301, 373, 461, 533]],
    ];
    const [table] = read("CN-A 2024a4", [
      { text: lines.map(([text]) => text).join("\n"), layout: lines.map(([, layout]) => layout) },
    ]);
    expect(table.rows.map(({ label }) => label)).toEqual([
      "未分配利润",
      "归属于母公司所有者权益合计",
      "所有者权益合计",
    ]);
  });

  it("under the next numbered subheading belongs to another table", () => {
    const tables = read(
      "CN-A 2024a4",
      `（1） 预付款项按账龄列示
      单位：元
      账龄|期末余额|期初余额
      1 年以内|38,673.44|23,648.02
      合计|38,673.44|23,648.02
      （2） 前五名的预付款情况
      单位名称||账面余额
      供应商甲||7,985.53
      供应商乙||6,077.00`,
    );
    expect(tables.map(({ rows }) => rows.length)).toEqual([2, 2]);
  });
});

describe("in a narrow mainland table", () => {
  const tableOf = (lines) =>
    read("CN-A 2024a4", [
      {
        text: ["单位：元", ...lines.map(([text]) => text)].join("\n"),
        layout: [[50, 9, 500, 533], ...lines.map(([, ...layout]) => layout)],
      },
    ])[0];
  const rows = [
    ["净利润\t52,900,100.09\t72,000,700.17", 95, 9, 71, 98, 314, 373, 475, 533],
    ["经营活动净额\t-\t195,800,900.64\t90,400,400.74", 112, 9, 71, 125, 303, 307, 310, 373, 475, 533],
  ];

  it("a minus sign that is set apart from its digits is still their sign", () => {
    const table = tableOf([["项目\t本期金额\t上期金额", 76, 9, 119, 155, 280, 316, 440, 476], ...rows]);
    expect(rowsOf(table)[1]).toBe("经营活动净额: -195800900.64 CNY, 90400400.74 CNY");
  });

  it("a dash under a head of its own is a nil, however close the next amount is", () => {
    const table = tableOf([["项目\t调整\t本期金额\t上期金额", 76, 9, 119, 155, 260, 278, 322, 358, 480, 516], ...rows]);
    expect(rowsOf(table)[1]).toMatch(/ 195800900.64 CNY, 90400400.74 CNY$/);
  });

  it("labels wrap downwards from their amounts when most do", () => {
    const row = (label, top) => [`${label} 16,500,900,300.31 18,400,500,600.60`, top, 11, 90, 349];
    const rest = (text, top) => [text, top, 11, 90, 90 + 10.5 * text.length];
    const table = tableOf([
      ["2024年\t2023年", 64, 11, 210, 241, 294, 326],
      row("归属于上市公司股", 78),
      rest("东的净资产", 92),
      row("归属于上市公司股", 106),
      rest("东的净利润", 120),
      row("归属于上市公司股", 134),
      rest("东的扣除非经常性", 148),
      rest("损益的净利润", 162),
      row("经营活动产生的现", 176),
      rest("金流量净额", 190),
      ["营业收入\t19,300,700,800.53\t12,900,300,100.11", 204, 11, 90, 132, 186, 265, 270, 349],
    ]);
    expect(table.rows.map(({ label }) => label)).toEqual([
      "归属于上市公司股东的净资产",
      "归属于上市公司股东的净利润",
      "归属于上市公司股东的扣除非经常性损益的净利润",
      "经营活动产生的现金流量净额",
      "营业收入",
    ]);
  });
});

it("marks the rows indented under an 'of which' row, but not the siblings of the row above it", () => {
  const [table] = read(
    "CN-A 2024a4",
    `单位：元
    项目|本期金额|上期金额
    .财务费用|4,205.24|3,100.10
    .其中：利息费用|17,053.59|9,200.20
    ...利息收入|13,040.27|6,300.30
    .其他收益|1,100.11|1,200.22
    ..投资收益|5,591.21|1,400.40
    .其中：对联营企业的投资收益|7,050.03|1,500.50
    ..信用减值损失|30,910.55|2,600.60`,
  );
  expect(table.rows.filter(({ isOfWhich }) => isOfWhich).map(({ label }) => label)).toEqual([
    "其中：利息费用",
    "利息收入",
    "其中：对联营企业的投资收益",
  ]);
});
