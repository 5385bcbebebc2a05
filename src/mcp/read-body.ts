const MAX_BODY_BYTES = 5 * 1024 * 1024;
/** How much of an oversized body is passed over, and not kept, to reach an id at its end. */
const MAX_SKIPPED_BYTES = 32 * 1024 * 1024;
const ID_SEARCH_BYTES = 200;

const ID = String.raw`"id"\s*:\s*(-?[1-9]\d*|0|"[\w.:-]*")\s*`;
/** The id in `{"jsonrpc":"2.0","id":7,"params":{...`. One that follows a bracket may belong to the arguments. */
const LEADING_ID = new RegExp(String.raw`^\s*\{[^{[]*?${ID},`);
/** The id in `...},"jsonrpc":"2.0","id":7}`, where the official SDK writes it. Only the outermost object ends there. */
const TRAILING_ID = new RegExp(String.raw`,\s*${ID}(?:,[^{}[\]]*)?\}\s*$`);

export type Body = { text: string } | { isOversized: true; id?: number | string };

const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

function oversized(id: string | undefined): Body {
  return { isOversized: true, id: id && JSON.parse(id) };
}

/** Reads a JSON-RPC request. Of an oversized one it gives only the id, and reads no further than it must to find it. */
export async function readBody(request: Request): Promise<Body> {
  const declaredBytes = Number(request.headers.get("content-length"));
  const decoder = new TextDecoder();
  let [text, start, end, bytes] = ["", "", "", 0];
  for await (const chunk of (request.body?.values({ preventCancel: true }) ?? []) as AsyncIterable<Uint8Array>) {
    if (bytes < ID_SEARCH_BYTES) start += decode(chunk.subarray(0, ID_SEARCH_BYTES - bytes));
    end = (end + decode(chunk.subarray(-ID_SEARCH_BYTES))).slice(-ID_SEARCH_BYTES);
    bytes += chunk.length;
    const knownBytes = Math.max(bytes, declaredBytes);
    if (knownBytes <= MAX_BODY_BYTES) {
      text += decoder.decode(chunk, { stream: true });
      continue;
    }
    text = "";
    const id = LEADING_ID.exec(start)?.[1];
    if (id || (knownBytes > MAX_SKIPPED_BYTES && bytes >= ID_SEARCH_BYTES)) return oversized(id);
  }
  return bytes > MAX_BODY_BYTES ? oversized(TRAILING_ID.exec(end)?.[1]) : { text: text + decoder.decode() };
}
