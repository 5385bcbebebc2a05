import { expect, it } from "vitest";
import { profileNames } from "../../../../src/extract/identify/profile-names.ts";

const namesIn = (...lines) => profileNames([{ text: lines.join("\n"), layout: [] }]);

it("reads the names in a company profile", () => {
  expect(
    namesIn(
      "VOC\t指\tVolatile Organic Compound 的英文简称",
      "公司的中文简称\t虚构港口",
      "公司的外文名称（如有）\tFictional Harbour Co.,Ltd.",
      "公司的外文名称缩写（如有）\tFHC",
      "股票种类\t股票上市交易所\t股票简称\t股票代码\t变更前股票简称",
      "A股\t上海证券交易所\t虚构港口\t609999\t虚构码头、幻港",
    ),
  ).toEqual([
    { kind: "alias", name: "虚构港口" },
    { kind: "legal", name: "Fictional Harbour Co.,Ltd." },
    { kind: "alias", name: "FHC" },
    { kind: "former", name: "虚构码头" },
    { kind: "former", name: "幻港" },
  ]);
});

it.each(["无", "不适用", "/", "--", "N/A"])("takes %s for no name", (blank) => {
  expect(namesIn(`公司的外文名称缩写\t${blank}`)).toEqual([]);
});
