import { fold } from "../../core/fold.ts";
import { CELL_SEPARATOR, type Page } from "../../core/page.ts";
import { captures, frontPages } from "./text.ts";

export interface OwnCodes {
  mainland: string[];
  hongKong: string[];
}

const MENTIONS_CODE = /(?:stock|share|securities) ?codes?|代 ?[码碼号號]|[編编][號号]/i;
/** "Stock Code", 证券代码, 股份代號. Like the patterns below, it reads folded text. */
const LABEL = "(?:(?:stock|share|securities) ?codes?|(?:股票|证券|公司|股份|[ah] ?股)代[码号]|股份编号)";
/** What may stand before a label or a code to say which listing it is: "H Shares", "HKD counter", 上海证券交易所. */
const LISTING =
  "(?:[ah][ -]?(?:shares?|股)|ordinary shares?|普通股|(?:the )?stock exchange of hong kong(?: limited)?|" +
  "(?:hong kong|shanghai|shenzhen)(?: stock exchange)?|hkex|sehk|hkse|hkd counter|港[币元]柜台|" +
  "(?:香港)?联(?:合交易|交)所(?:有限公司)?|(?:上海|深圳|北京)证券交易所)";
/** A label that opens its cell. One inside a sentence gives the code of a director's other company. */
const LABELLED = new RegExp(`^\\(?(?:${LISTING} ?)?${LABEL}(?: ?/? ?${LABEL})?[ :]*(.*)$`);
/** Mainland covers set the short name, the code and a notice number on one line. */
const ON_COVER = new RegExp(`(?:^|[ (])${LABEL}[ :]*(\\d[^:]{0,24})`);
/** A cell that is a code: "9998", "Hong Kong Stock Exchange: 9998", "09998.HK (H shares)". */
const CODE_CELL = new RegExp(`^\\(?(?:${LISTING}[ :-]*)*(?:hk ?)?(\\d{1,6}(?:\\.[a-z]{2})?(?:[ (),、/;].{0,50})?)$`);
const SHARE_CLASS_ROW = /^(?:[ah][ -]?(?:股|shares?)|人民币普通股)/;
/** Words of the page of company information. */
const ABOUT_THE_COMPANY =
  /股票简称|股票种类|上市(?:证券)?交易所|过户|注册办事处|公司秘书|上市地点|registrar|registered office|company secretary|listing|stock abbreviation/;
/** 600519, 000001, 300750, 688001, 920185 or 835185, and no part of a longer number. */
const A_SHARE = /(?<![\d.,])((?:[036]0\d|68[89]|920|43\d|8[378]\d)\d{3})(?![\d,])/g;
/** 700 or 00700 at the start of a cell, but neither the amount 1,200 nor the address "18 Harbour Road". */
const H_SHARE = /^(0?\d{1,4})(?:\.hk|$|[ (),、/;](?!\d{3}\b)(?![a-z]+ (?:road|street|floor)))/;
const COVER_LINE_LENGTH = 100;
/** A cover is a short page, or the head of an announcement's first page. */
const SHORT_PAGE = 800;
const HEAD_LINES = 15;
const IN_SENTENCE = /^\(|^[^(]*\)|[,;.。]$/;
const LINES_UNDER_LABEL = 3;

/** The codes that a report prints as its own: on its cover, or else on its page of company information. */
export function ownCodes(pages: Page[]): OwnCodes {
  const covers = frontPages(pages, 2);
  const found = pages
    .filter((page) => MENTIONS_CODE.test(page.text))
    .flatMap((page) => {
      const text = fold(page.text);
      const isWholeCover = covers.includes(page) && text.length < SHORT_PAGE;
      const headLines = page === covers[0] ? HEAD_LINES : 0;
      const coverLines = isWholeCover ? Number.POSITIVE_INFINITY : headLines;
      return coverLines > 0 || ABOUT_THE_COMPANY.test(text)
        ? [readCodes(codeTexts(text, page.layout, coverLines))]
        : [];
    });
  return {
    mainland: found.find((codes) => codes.mainland.length > 0)?.mainland ?? [],
    hongKong: found.find((codes) => codes.hongKong.length > 0)?.hongKong ?? [],
  };
}

function readCodes(texts: string[]): OwnCodes {
  const hongKong = texts.flatMap((text) => H_SHARE.exec(text)?.[1]?.padStart(5, "0") ?? []);
  return {
    mainland: [...new Set(texts.flatMap((text) => captures(text, A_SHARE)))],
    hongKong: [...new Set(hongKong)].filter((code) => code !== "00000"),
  };
}

/** What follows each label, beside it or beneath it, starting at the first digit. */
function codeTexts(text: string, layout: number[][], coverLines: number): string[] {
  const rows = text.split("\n").map((line) => line.split(CELL_SEPARATOR));
  const codeIn = (cell = ""): string[] => CODE_CELL.exec(cell)?.slice(1, 2) ?? [];
  const span = (row: number, column: number): number[] => layout[row]?.slice(2 + 2 * column, 4 + 2 * column) ?? [];

  const beneath = (row: number, column: number): string[] => {
    const [left = 0, right = 0] = span(row, column);
    const codes = rows.slice(row + 1, row + 1 + LINES_UNDER_LABEL).flatMap((cells, down) => {
      const isShareRow = SHARE_CLASS_ROW.test(cells[0] ?? "");
      return cells.flatMap((cell, at) => {
        const [from = 0, to = 0] = span(row + 1 + down, at);
        return isShareRow || (from < right && to > left) ? codeIn(cell) : [];
      });
    });
    // After the code of the shares come those of notes, or a page number, but an A-share code is unmistakable.
    const firstShort = codes.find((code) => H_SHARE.test(code));
    return codes.filter((code) => code === firstShort || !H_SHARE.test(code));
  };

  return rows.flatMap((cells, row) =>
    cells.flatMap((cell, column) => {
      if (cell.length > COVER_LINE_LENGTH) return [];
      const isCover = row < coverLines;
      const rest = LABELLED.exec(cell)?.[1] ?? (isCover ? ON_COVER.exec(cell)?.[1] : undefined);
      if (rest === undefined) return [];
      // On other pages, a sentence that wraps can put another company's code at the start of a line.
      if (rest !== "") return isCover || !IN_SENTENCE.test(cell) ? codeIn(rest) : [];
      const beside = codeIn(cells[column + 1]);
      return beside.length > 0 ? [...beside, ...codeIn(cells[column + 2])] : beneath(row, column);
    }),
  );
}
