import type { Page } from "../../core/page.ts";
import { squash } from "../text.ts";
import { isStatement, type Layout } from "./layout.ts";
import { STATEMENT_TITLE } from "./wording.ts";

const PARENT_ALONE = [
  // 母公司资产负债表, 银行利润表; but not 合并及公司利润表.
  /(?<![及和与于])母公司(?:的)?(?:资产负债|利润|现金流量|所有者权益变动|股东权益变动|财务报表|会计报表)/,
  /(?:^|[、.\d度])(?:本?公司|银行)(?:资产负债表|利润表|现金流量表|(?:股东|所有者)权益变动表|财务状况表|财务报表(?:主要|重要)?项目)/,
  // "Statement of financial position of the Company", 本公司之財務狀況表.
  /(?:financialposition|balancesheet|financialinformation)(?:andreserves?(?:movements?)?)?ofthecompany|(?:^|\d\.?)company(?:level)?(?:statementof|balancesheet)|本公司[之的]?(?:财务状况|资产负债)表/,
  // "Parent Company Only", "Condensed Financial Information of Registrant".
  /parent(?:company)?[-–—]?only|parentcompany(?:condensed|financial|statement|balance)|\(parentcompany\)|financialinformationof(?:the)?(?:registrant|parent)/,
];
const COVER_PAGES = 3;

/** "Fictive Holdings, Inc. and Subsidiaries" is "fictiveholdings". */
const nameKey = (name: string): string =>
  squash(
    name.replace(
      /\b(?:the|and|its|limited|ltd|inc|incorporated|corp|corporation|compan(?:y|ies)|co|plc|llc|l\.p|subsidiar(?:y|ies)|consolidated)\b/gi,
      "",
    ),
  ).replace(/\P{L}/gu, "");

/**
 * Whose figures each table gives, where they are not the group's. Statements that come after the company's own and
 * bear another name are that company's, and so are the notes that follow them.
 */
export function findEntities(layouts: Layout[], pages: Page[]): (string | undefined)[] {
  const cover = nameKey(
    pages
      .slice(0, COVER_PAGES)
      .map(({ text }) => text.slice(0, 5000))
      .join(" "),
  );
  const printed = new Set<string>();
  let ownName = "";
  let other: string | undefined;
  return layouts.map((layout) => {
    const { title, company = "" } = layout.caption;
    // "Reserve movement of the Company" ends as a company's name might, but names only this table's owner.
    const isOfTheCompany = /\bof the company$/i.test(company);
    const name = isOfTheCompany || /^[编編]/.test(company) ? "" : nameKey(company);
    if (isStatement(layout)) {
      const kind = squash(STATEMENT_TITLE.exec(title)?.[0] ?? "").replaceAll("s", "");
      const isOwn = ownName ? name === ownName : cover.includes(name);
      // A misspelt name makes no other company, so only a second set of statements can.
      if (name.length > 2 && (other || (printed.has(kind) && printed.size >= 3))) other = isOwn ? undefined : company;
      else ownName ||= name;
      printed.add(kind);
    }
    // A sentence may mention the parent's statements, so only headings count.
    const titleBlock = isStatement(layout)
      ? layout.block.above
          .slice(-7)
          .filter(({ text, page }) => text.length < 70 && page === layout.block.body[0]?.page)
          .map(({ text }) => text)
      : [];
    const headings = [
      title.split(": ")[0],
      ...titleBlock.filter((text) => /parent|registrant/i.test(text)),
      layout.chapter.part,
      layout.chapter.note,
    ].map((text) => squash(text ?? ""));
    const isHeadedParent = layout.foldedHeads.every((heads) =>
      heads.some((head) => /^(?:本行|本公司|母公司|(?:the )?company)$/.test(head)),
    );
    const isParent =
      isHeadedParent ||
      isOfTheCompany ||
      headings.some((text) => !/合并/.test(text) && PARENT_ALONE.some((pattern) => pattern.test(text)));
    return isParent ? (/[a-z]{6}/.test(headings.join("")) ? "Parent company" : "母公司") : other;
  });
}
