import { analyse } from "chardet";
import iconv from "iconv-lite";
import { quote, refuse } from "../../core/refusal.ts";

const SAMPLE_BYTES = 1 << 20;
const PART_BYTES = 1 << 16;
const HEAD_CHARACTERS = 4096;
/** Below this the detector is guessing among the encodings of Asia. */
const MIN_CONFIDENCE = 40;
/** Western text has a byte above ASCII here and there. Chinese has them in runs, which no Western code page explains. */
const MAX_SHARE_IN_RUNS = 0.05;
const MIN_RUN_BYTES = 4;

/** The suggestion of a refusal that naming the encoding would settle. A caller may word it for its own option. */
const NAME_THE_ENCODING = "Save the file as UTF-8, or say which encoding it has, such as gbk or big5.";

export interface DecodedText {
  charset: string;
  /** Its first few thousand characters. */
  head: string;
  /** Each is decoded as it is asked for, since the whole text may take twice the memory of its file. */
  parts: Iterable<string>;
}

/** Text from bytes in UTF-8, UTF-16, GB18030, Big5 or a Windows code page, without its byte order mark. */
export function decodeText(bytes: Uint8Array, encoding?: string): DecodedText {
  if (encoding !== undefined && !iconv.encodingExists(encoding)) {
    refuse(`There is no encoding named ${quote(encoding)}.`, NAME_THE_ENCODING);
  }
  const utf8 = isUtf8(bytes) ? decoded("utf-8", () => utf8Parts(bytes)) : undefined;
  // Valid UTF-8 is never an accident, so one encoding can be named for a folder in which some files are UTF-8.
  if (utf8 && !utf8.head.includes("\0")) return utf8;

  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const { name = "", confidence = 0 } = encoding ? { name: encoding } : (analyse(sample)[0] ?? {});
  const charset = (iconv.encodingExists(name) ? name : "windows-1252").toLowerCase();
  const text = decoded(charset, () => partsIn(charset, bytes));
  if (text.head.includes("\0")) {
    refuse("The file is not a PDF, an HTML filing or text.", "Unpack it, or save it as a PDF, and load that.");
  }
  const isMultibyte = /^(?:big5|euc|shift)/.test(charset);
  const isSettled = encoding || /^(?:utf|gb)/.test(charset) || (isMultibyte && confidence >= MIN_CONFIDENCE);
  if (!isSettled && bytesInRuns(sample) > MAX_SHARE_IN_RUNS * sample.length) {
    refuse("The file is not UTF-8, and has too little text to tell which encoding it is in.", NAME_THE_ENCODING);
  }
  return text;
}

function decoded(charset: string, decode: () => Iterable<string>): DecodedText {
  const [first = ""] = decode();
  return { charset, head: first.slice(0, HEAD_CHARACTERS), parts: decode() };
}

function* slicesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let start = 0; start < bytes.length; start += PART_BYTES) yield bytes.subarray(start, start + PART_BYTES);
}

function* utf8Parts(bytes: Uint8Array): Generator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });
  for (const slice of slicesOf(bytes)) yield decoder.decode(slice, { stream: true });
  yield decoder.decode();
}

function* partsIn(charset: string, bytes: Uint8Array): Generator<string> {
  const decoder = iconv.getDecoder(charset);
  // Its types ask for Node's Buffer, but it takes any bytes.
  for (const slice of slicesOf(bytes)) yield decoder.write(slice as Parameters<typeof decoder.write>[0]);
  yield decoder.end() ?? "";
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    for (const _part of utf8Parts(bytes));
    return true;
  } catch {
    return false;
  }
}

function bytesInRuns(bytes: Uint8Array): number {
  let total = 0;
  let run = 0;
  for (const byte of bytes) {
    run = byte >= 0x80 ? run + 1 : 0;
    if (run >= MIN_RUN_BYTES) total += run === MIN_RUN_BYTES ? run : 1;
  }
  return total;
}
