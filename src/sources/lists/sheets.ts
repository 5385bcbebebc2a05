import { analyse } from "chardet";
import { unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import { refuse } from "../../core/refusal.ts";

/** A list's bytes, with the name that messages call it by. */
export interface ListFile {
  name: string;
  bytes: Uint8Array;
  /** The text's encoding, when the user has named it. */
  encoding?: string;
}

/** One reading of a sheet's cells. Text has one for each separator; the header decides between them. */
export interface Grid {
  rows: string[][];
  /** The row where a quotation mark opens and never closes properly. */
  brokenRow?: number;
}

// A Western code page would fit any bytes, Chinese names among Latin codes too, so none is tried.
const OTHER_ENCODINGS = /^(UTF-16|GB18030|Big5)/;
// Below this the detector is guessing, and a wrong guess would store garbled names.
const MIN_CONFIDENCE = 40;

function decode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    return undefined;
  }
}

function decodeDetected(bytes: Uint8Array): string | undefined {
  const match = analyse(bytes).find(
    ({ name, confidence }) => OTHER_ENCODINGS.test(name) && confidence >= MIN_CONFIDENCE,
  );
  return match && decode(bytes, match.name);
}

/** UTF-8 proves itself, so a named encoding applies only to a file that is not UTF-8. */
export function listText({ name, bytes, encoding }: ListFile): string {
  const asUtf8 = decode(bytes, "utf-8");
  const isUtf8 = asUtf8 !== undefined && !asUtf8.includes("\0");
  const text = isUtf8 ? asUtf8 : encoding ? decode(bytes, encoding) : decodeDetected(bytes);
  if (text === undefined || /[\0\uFFFD]/.test(text)) {
    const cause = encoding ? `is not text in the encoding ${encoding}` : "is not text, or its encoding is unclear";
    refuse(`${name} ${cause}.`, 'Save it as "CSV UTF-8" or as .xlsx.');
  }
  return text.replace(/\r\n?/g, "\n");
}

/** A workbook is a zip archive. */
export const isWorkbook = ({ bytes }: ListFile): boolean =>
  String.fromCharCode(...bytes.subarray(0, 4)) === "PK\x03\x04";

function cellText(value: unknown): string {
  return value instanceof Date ? value.toISOString().slice(0, 10) : String(value ?? "");
}

/** The reader inflates a large sheet on another thread, and a Worker has none. So it is given the archive uncompressed. */
async function readWorkbook(bytes: Uint8Array): Promise<{ data: unknown[][] }[]> {
  const { default: read } = await import("read-excel-file/universal");
  return read(zipSync(unzipSync(bytes), { level: 0 }).buffer as ArrayBuffer);
}

async function workbookSheets({ name, bytes }: ListFile): Promise<Grid[][]> {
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
