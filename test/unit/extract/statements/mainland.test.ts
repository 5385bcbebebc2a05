import { describe, expect, it } from "vitest";
import { study } from "./typeset.ts";

const MANUFACTURER = `
  虚构新元机械股份有限公司 2024 年半年度报告
  1、合并资产负债表
  单位：万元
  项目|附注|期末余额|期初余额
  货币资金|7.01|1,200.10|1,100.00
  交易性金融资产|7.02||300.00
  存货|7.03|800.00|600.00
  资产总计||2,000.10|2,000.00
  负债合计||900.00|1,000.00
  所有者权益（或股东权
  益）：
  股本|7.20|1,000.00|1,000.00
  归属于母公司
  所有者权益合计||1,050.10|1,000.00
  少数股东权益|7.21|50.00|
  所有者权益（或股东权
  ||1,100.10|1,000.00
  益）合计
  负债和所有者权益总计||2,000.10|2,000.00
  2、母公司资产负债表
  单位：元
  项目|附注|期末余额|期初余额
  资产总计||1,500.00|1,400.00
  负债合计||500.00|400.00
  所有者权益合计||1,000.00|1,000.00
  3、合并利润表
  1 / 3
  ---
  虚构新元机械股份有限公司 2024 年半年度报告
  单位：万元
  项目|附注|2024 年半年度|2023 年半年度
  一、营业总收入||1,010.05|900.00
  其中：营业收入|7.31|1,000.05|900.00
  利息收入||10.00|
  二、营业总成本||880.00|950.00
  其中：营业成本|7.31|700.00|850.00
  研发费用|7.35||20.00
  三、营业利润（亏损以“－”号填列）||130.05|-50.00
  四、利润总额（亏损总额以“－”号填列）||130.05|-50.00
  减：所得税费用||30.00|
  五、净利润（净亏损以“－”号填列）||100.05|-50.00
  1.归属于母公司股东的净利||90.05|-50.00
  2 / 3
  ---
  虚构新元机械股份有限公司 2024 年半年度报告
  润
  2.少数股东损益||10.00|
  七、综合收益总额||100.05|-50.00
  八、每股收益：
  （一）基本每股收益(元/股)||0.0901|-0.05
  （二）稀释每股收益(元/股)||0.0899|-0.05
  4、合并现金流量表
  单位：万元
  项目|附注|2024 年半年度|2023 年半年度
  一、经营活动产生的现金流量：
  经营活动产生的现金流量净额||-20.00|80.00
  投资活动产生的现金流量净额||-30.00|-10.00
  筹资活动产生的现金流量净额||150.00|
  五、现金及现金等价物净增加额||100.00|70.00
  加：期初现金及现金等价物余额||1,000.00|830.00
  六、期末现金及现金等价物余额||1,100.00|900.00
`;

describe("a manufacturer's half-year report", () => {
  const report = study("CN-A 2024h2", MANUFACTURER);

  it("reads the group's figures in 万元, exactly, past note numbers and wrapped labels", () => {
    expect(report.own).toEqual({
      revenue: 10_000_500,
      cost_of_revenue: 7_000_000,
      operating_profit: 1_300_500,
      net_profit: 1_000_500,
      net_profit_attributable: 900_500,
      basic_eps: 0.0901,
      total_assets: 20_001_000,
      total_liabilities: 9_000_000,
      total_equity: 11_001_000,
      cash_and_equivalents: 11_000_000,
      operating_cash_flow: -200_000,
    });
    expect(report.figure("net_profit_attributable")).toMatchObject({
      page: 2,
      currency: "CNY",
      label: "1.归属于母公司股东的净利润",
    });
  });

  it("keeps a row's only amount in its own year", () => {
    expect(Object.keys(report.reasons)).toEqual(["rd_expense"]);
    expect(report.missing).toContainEqual({
      metric: "rd_expense",
      reason: expect.stringContaining("no amount"),
      page: 2,
    });
    expect(report.valuesOf("2023h2")).toMatchObject({ rd_expense: 200_000, net_profit: -500_000, basic_eps: -0.05 });
  });

  it("compares the balance sheet with the last year end", () => {
    expect(report.valuesOf("2023a4")).toEqual({ total_assets: 2e7, total_liabilities: 1e7, total_equity: 1e7 });
  });

  it("starts a statement at its title, even at the foot of a page", () => {
    expect(report.pages).toMatchObject({ balance_sheet: [1, 1], income_statement: [1, 3], cash_flow: [3, 3] });
  });

  it("reads nothing when the report is filed under another year", () => {
    expect(study("CN-A 2025h2", MANUFACTURER).reasons.revenue).toContain("not the period of a 2025h2 report");
  });

  it("withholds totals that do not balance, and shares of profit that do not add up", () => {
    const broken = study(
      "CN-A 2024h2",
      MANUFACTURER.replace("负债合计||900.00", "负债合计||990.00").replace("90.05", "95.05"),
    );
    expect(Object.keys(broken.reasons)).toEqual([
      "rd_expense",
      "net_profit_attributable",
      "total_liabilities",
      "total_equity",
    ]);
  });
});

it("takes a bank's group columns from combined statements", () => {
  const heads = `
    (除特别注明外，金额单位均为人民币百万元)
    ||虚构银行集团|<|虚构银行|<
    |附注四|2024年|2023年|2024年|2023年`;
  const { own, reasons, valuesOf } = study(
    "CN-A 2024a4",
    `2024年12月31日合并及母公司资产负债表 ${heads}
    ||12月31日|12月31日|12月31日|12月31日
    现金及存放中央银行款项|1|4,000|3,000|3,900|2,900
    发放贷款和垫款|2|6,000|5,000|5,100|4,100
    资产合计||10,000|8,000|9,000|7,000
    负债合计||9,000|7,200|8,100|6,300
    归属于母公司股东的权益||990|795|900|700
    少数股东权益||10|5||
    股东权益合计||1,000|800|900|700
    负债及股东权益总计||10,000|8,000|9,000|7,000
    ---
    2024年度合并及母公司利润表 ${heads}
    利息净收入|30|2,000|1,800|1,900|1,700
    营业收入||2,500|2,200|2,300|2,000
    营业支出||(1,000)|(1,000)|(950)|(900)
    营业利润||1,500|1,200|1,350|1,100
    税前利润||1,500|1,200|1,350|1,100
    减：所得税费用|31|(300)|(200)|(250)|(200)
    净利润||1,200|1,000|1,100|900
    净利润归属于：
    母公司股东||1,190|995||
    少数股东||10|5||
    每股收益|32
    基本及稀释每股收益(人民币元)||1.19|0.99||`,
  );
  expect(own).toMatchObject({
    revenue: 25e8,
    net_profit: 12e8,
    net_profit_attributable: 119e7,
    basic_eps: 1.19,
    total_equity: 1e9,
  });
  expect(valuesOf("2023a4")).toMatchObject({ revenue: 22e8, net_profit_attributable: 995e6, total_assets: 8e9 });
  expect(reasons.cost_of_revenue).toContain("banks");
});

it("takes the year to date from a broker's third-quarter report", () => {
  const { own, valuesOf } = study(
    "CN-A 2020q3",
    `合并利润表
    2020 年 1—9 月
    单位：千元 币种：人民币
    项目|2020 年第三季度|2019 年第三季度|2020 年前三季度|2019 年前三季度
    |（7-9 月）|（7-9 月）|（1-9 月）|（1-9 月）
    一、营业总收入|1,000|1,100|3,000|3,300
    其他业务收入|10|11|30|33
    二、营业总支出|600|700|1,800|2,100
    其他业务成本|6|7|18|21
    三、营业利润|400|400|1,200|1,200
    四、利润总额|400|400|1,200|1,200
    减：所得税费用|100|90|300|270
    五、净利润|300|310|900|930`,
  );
  expect(own).toEqual({ revenue: 3e6, operating_profit: 12e5, net_profit: 9e5, net_profit_attributable: 9e5 });
  expect(valuesOf("2019q3").revenue).toBe(33e5);
});

it("passes over a statement of the third quarter alone", () => {
  const statement = (title: string, revenue: string) => `
    ${title}
    单位：元
    项目|本期发生额|上期发生额
    其中：营业收入|${revenue}|1,000.00
    四、利润总额|400.00|400.00
    减：所得税费用|100.00|90.00
    五、净利润|300.00|310.00`;
  const sketch = `${statement("3、合并本报告期利润表", "1,111.00")}\n---${statement("5、合并年初到报告期末利润表", "3,333.00")}`;
  expect(study("CN-A 2019q3", sketch).figure("revenue")).toMatchObject({ value: 3333, page: 2 });
});

it("reads a company without subsidiaries, and the restated of two comparative columns", () => {
  const { own, valuesOf } = study(
    "CN-A 2022a4",
    `资产负债表
    单位：元
    项目|2022年12月31日|2021年12月31日|2021年12月31日
    ||（调整前）|（调整后）
    货币资金|1,000.00|900.00|900.00
    存货|1,000.00|900.00|950.00
    资产总计|2,000.00|1,800.00|1,850.00
    负债合计|500.00|400.00|400.00
    所有者权益合计|1,500.00|1,400.00|1,450.00
    负债和所有者权益总计|2,000.00|1,800.00|1,850.00
    利润表
    单位：元
    项目|本年金额|上年金额
    一、营业收入|5,000.00|4,000.00
    三、利润总额|400.00|400.00
    减：所得税费用|100.00|90.00
    四、净利润|300.00|310.00`,
  );
  expect(own).toMatchObject({ revenue: 5000, net_profit_attributable: 300, total_assets: 2000 });
  expect(valuesOf("2021a4")).toMatchObject({ revenue: 4000, total_assets: 1850 });
});
