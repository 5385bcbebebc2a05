import { isUtf8 } from "node:buffer";
import { detect } from "chardet";
import iconv from "iconv-lite";

const SAMPLE_BYTES = 1 << 20;

/** Text from bytes in UTF-8, UTF-16, GB18030, Big5 or a Windows code page, without its byte order mark. */
export function decodeText(bytes: Buffer): string {
  const encoding = isUtf8(bytes) ? "utf-8" : (detect(bytes.subarray(0, SAMPLE_BYTES)) ?? "");
  return iconv.decode(bytes, iconv.encodingExists(encoding) ? encoding : "windows-1252");
}
