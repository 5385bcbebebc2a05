import { strToU8, zipSync } from "fflate";
import { makePdf } from "./pdf.ts";

/** A standard Chinese font, which a PDF may name without embedding it. */
const SONG = {
  Type: "Font",
  Subtype: "Type0",
  BaseFont: "STSong-Light",
  Encoding: "UniGB-UCS2-H",
  DescendantFonts: [
    {
      Type: "Font",
      Subtype: "CIDFontType0",
      BaseFont: "STSong-Light",
      CIDSystemInfo: { Registry: Object("Adobe"), Ordering: Object("GB1"), Supplement: 4 },
    },
  ],
};

const drawChinese = (lines) => (pdf) => {
  pdf.page.fonts.Song = pdf.ref(SONG);
  pdf.page.fonts.Song.end();
  for (const [row, line] of lines.entries()) {
    const codes = Buffer.from(line, "utf16le").swap16().toString("hex");
    pdf.addContent(`BT /Song 10 Tf 1 0 0 -1 50 ${60 + 16 * row} Tm <${codes}> Tj ET`);
  }
};

/** A PDF of these pages' text. The same text gives the same bytes. */
export function textPdf(pages, options = {}) {
  const draw = (text) => (/[^\n -~]/.test(text) ? drawChinese(text.split("\n")) : (pdf) => pdf.text(text, 50, 60));
  return makePdf(pages.map(draw), { info: { CreationDate: new Date(0) }, ...options });
}

export const mainlandPages = (code, title, body) => [`公司代码：${code}\n虚构港口股份有限公司\n${title}`, body];

export const hongKongPages = (code, title, period, body) => [
  `Imaginary Ferries Limited\n(Stock Code: ${Number(code)})\n${title}`,
  `Listed on The Stock Exchange of Hong Kong Limited\nFor the ${period}\n${body}`,
];

/** An SEC form with a cover and one more page. `tags` are its hidden `dei:` facts. */
export function filingHtml({ form, ended, body, name = "Fictional Kites Inc.", tags = {} }) {
  const facts = Object.entries(tags).map(
    ([tag, value]) => `<ix:nonNumeric name="dei:${tag}" contextRef="c">${value}</ix:nonNumeric>`,
  );
  const cover = [
    "SECURITIES AND EXCHANGE COMMISSION",
    `FORM ${form}`,
    `For the ${form === "10-Q" ? "quarterly period" : "fiscal year"} ended ${ended}`,
    name,
    "(Exact name of registrant as specified in its charter)",
  ];
  return `<html><body><div style="display:none"><ix:header><ix:hidden>${facts.join("")}</ix:hidden></ix:header></div>
    ${cover.map((line) => `<p>${line}</p>`).join("")}<hr style="page-break-after:always"><p>${body}</p></body></html>`;
}

const SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** An .xlsx of one sheet. Like Shenzhen's, it declares a size of one cell. */
export function workbook(rows) {
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (typeof value === "number") return `<c ${place}><v>${value}</v></c>`;
    return `<c ${place} t="inlineStr"><is><t>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
  };
  const data = rows.map((cells, row) => `<row r="${row + 1}">${cells.map((v, at) => cell(v, at, row)).join("")}</row>`);
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}"><sheets><sheet name="List" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${SPREADSHEET}"><dimension ref="A1"/><sheetData>${data.join("")}</sheetData></worksheet>`,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}
