import type { Fault } from "../../core/refusal.ts";

/** The token is kept for this tab only, and travels in a header, so no other site can act with it. */
const TOKEN_KEY = "folio-ingest-token";

export class SignInNeeded extends Error {}

export const hasToken = (): boolean => sessionStorage.getItem(TOKEN_KEY) !== null;

export function setToken(token: string | undefined): void {
  if (token === undefined) sessionStorage.removeItem(TOKEN_KEY);
  else sessionStorage.setItem(TOKEN_KEY, token.trim());
}

/** One request to `/api/<path>`. It is an XMLHttpRequest, since `fetch` does not report an upload's progress. */
export function request<Reply>(
  method: string,
  path: string,
  body?: Blob | object,
  onProgress?: (share: number) => void,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, `/api/${path}`);
    xhr.responseType = "json";
    if (hasToken())
      xhr.setRequestHeader("authorization", `Bearer ${encodeHeader(sessionStorage.getItem(TOKEN_KEY) ?? "")}`);
    xhr.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    xhr.onerror = () => reject(new Error("The server does not answer."));
    xhr.onload = () => {
      const { error = `The server answered with status ${xhr.status}.`, suggestion = "" }: Partial<Fault> =
        xhr.response ?? {};
      if (xhr.status === 200) resolve(xhr.response);
      else reject(xhr.status === 401 ? new SignInNeeded(error) : new Error(`${error} ${suggestion}`));
    };
    xhr.send(body instanceof Blob ? body : JSON.stringify(body));
  });
}

/** A header carries only ASCII, and a token with anything else is simply wrong. */
const encodeHeader = (text: string): string => text.replace(/[^ -~]/g, "?");
