import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readSheets } from "../../../src/sources/lists/sheets.ts";

const SPREADSHEET = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

// The unzip library hands a sheet of over 512 KB to another thread, which this runtime does not have.
test("the Worker reads a workbook as large as an exchange's list", async () => {
  const rows = Array.from({ length: 8000 }, (_, at) => [String(90_000 + at), `Fictional Holdings ${at}`]);
  const data = rows.map(
    ([code, name], at) =>
      `<row r="${at + 1}"><c r="A${at + 1}"><v>${code}</v></c><c r="B${at + 1}" t="inlineStr"><is><t>${name}</t></is></c></row>`,
  );
  const files = {
    "xl/workbook.xml": `<workbook xmlns="${SPREADSHEET}" xmlns:r="${RELATIONS}"><sheets><sheet name="List" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="a" Type="${RELATIONS}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${SPREADSHEET}"><sheetData>${data.join("")}</sheetData></worksheet>`,
  };
  const bytes = zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)])));
  expect(await readSheets({ name: "list.xlsx", bytes })).toEqual([[{ rows }]]);
});
