import type { CompanyName } from "../../core/company.ts";
import type { Page } from "../../core/page.ts";

const PROFILE_PAGES = 20;
const LONGEST_NAME = 150;

/** A row of the profile table that the regulator prescribes, such as "公司的外文名称缩写（如有）". */
const NAME_ROW = /^(?:公司的|法定)(?:中文|外文|英文)(名称|简称|名称缩写)(?:（如有）)?[\t：]\s*([^\t\n]+)$/gm;
const FORMER_NAME_TABLE = /股票代码\t变更前股票简称\nA ?股\t[^\t\n]+\t[^\t\n]+\t\d{6}\t([^\t\n]+)$/m;
const NO_NAME = /^(?:无|不适用|N\/?A|\P{L}*)$/iu;

/** The names in a mainland report's company profile. The lists often lack the English one and its abbreviation. */
export function profileNames(pages: Page[]): CompanyName[] {
  const text = pages
    .slice(0, PROFILE_PAGES)
    .map((page) => page.text)
    .join("\n");
  const names = Array.from(
    text.matchAll(NAME_ROW),
    ([, row, name = ""]): CompanyName => ({ name, kind: row === "名称" ? "legal" : "alias" }),
  );
  for (const name of FORMER_NAME_TABLE.exec(text)?.[1]?.split("、") ?? []) names.push({ name, kind: "former" });
  return names.filter(({ name }) => !NO_NAME.test(name) && name.length <= LONGEST_NAME);
}
