import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import chardet from "chardet";
import iconv from "iconv-lite";
import Papa from "papaparse";
import { refuse } from "../../core/refusal.ts";

export const MAX_LIST_BYTES = 50 * 1024 * 1024;

/** A list's bytes, with the name that messages call it by. */
export interface ListFile {
  name: string;
  bytes: Buffer;
}

/** One reading of a sheet's cells. Text has one for each separator; the header decides between them. */
export interface Grid {
  rows: string[][];
  /** The row where a quotation mark opens and never closes properly. */
  brokenRow?: number;
}

export async function openList(path: string): Promise<ListFile> {
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile()) refuse(`There is no file at ${path}.`, "Check the path.");
  if (info.size > MAX_LIST_BYTES) refuse(`${path} is over 50 MB, the limit for a list.`, "Split it into several.");
  return { name: path, bytes: await readFile(path) };
}

// A Western code page would fit any bytes, Chinese names among Latin codes too, so none is tried.
const OTHER_ENCODINGS = /^(UTF-16|GB18030|Big5)/;
// Below this the detector is guessing, and a wrong guess would store garbled names.
const MIN_CONFIDENCE = 40;

function encodingOf(bytes: Buffer): string | undefined {
  if (isUtf8(bytes)) return "UTF-8";
  const matches = chardet.analyse(bytes);
  return matches.find(({ name, confidence }) => OTHER_ENCODINGS.test(name) && confidence >= MIN_CONFIDENCE)?.name;
}

export function listText({ name, bytes }: ListFile): string {
  const encoding = encodingOf(bytes);
  const text = encoding && iconv.decode(bytes, encoding);
  if (text === undefined || /[\0\uFFFD]/.test(text)) {
    refuse(`${name} is not text, or its encoding is unclear.`, 'Save it as "CSV UTF-8" or as .xlsx.');
  }
  return text.replace(/\r\n?/g, "\n");
}

export const isWorkbook = ({ bytes }: ListFile): boolean => bytes.subarray(0, 4).toString("latin1") === "PK\x03\x04";

function cellText(value: unknown): string {
  return value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
}

async function workbookSheets({ name, bytes }: ListFile): Promise<Grid[][]> {
  const { default: readWorkbook } = await import("read-excel-file/node");
  const sheets = await readWorkbook(bytes).catch(() =>
    refuse(`${name} is not a readable .xlsx workbook.`, "Download it again, or save it as CSV."),
  );
  return sheets.map(({ data }) => [{ rows: data.map((row) => row.map(cellText)) }]);
}

/** The rows of the exchanges' JSON replies, under a header of their keys. */
function jsonGrid(name: string, text: string): Grid {
  // biome-ignore lint/suspicious/noExplicitAny: the shapes are told apart by the keys that they have
  let json: any;
  try {
    json = JSON.parse(text.replace(/^null\((.*)\);?$/s, "$1"));
  } catch {
    refuse(`${name} is broken or cut-off JSON.`, "Download it again.");
  }
  if (Array.isArray(json.fields) && Array.isArray(json.data)) {
    return { rows: [json.fields, ...json.data].map((row) => [row].flat().map(cellText)) };
  }
  const items = Object.values(json.stockList ?? json.result ?? json[0]?.content ?? json).map((item) => Object(item));
  const keys = [...new Set(items.slice(0, 100).flatMap(Object.keys))].slice(0, 200);
  return { rows: [keys, ...items.map((item) => keys.map((key) => cellText(item[key])))] };
}

function separatedGrid(text: string, delimiter: string): Grid {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  return { rows: data, brokenRow: errors.find((error) => error.type === "Quotes")?.row };
}

/** Every sheet of a workbook, a JSON reply or separated text, each with its possible readings. */
export async function readSheets(file: ListFile): Promise<Grid[][]> {
  if (file.bytes.length === 0) refuse(`${file.name} is empty.`, "Save or download the list again.");
  if (isWorkbook(file)) return workbookSheets(file);
  const text = listText(file);
  if (/^\s*(null\()?(\{\s*"|\[\s*\{)/.test(text)) return [[jsonGrid(file.name, text.trim())]];
  return [[",", ";", "\t", "|"].map((delimiter) => separatedGrid(text, delimiter))];
}
