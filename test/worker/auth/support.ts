import { mcpRequest, send } from "../../support/worker.ts";

export const REMOTE = "https://folio.example.com";
export const TOKENS = { ACCESS_TOKEN: "reader-secret", INGEST_TOKEN: "loader-secret" };
export const CALLBACK = "https://assistant.example/callback";

// The example of RFC 7636, appendix B.
const VERIFIER = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
const CHALLENGE = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM";

/** Headers of a caller whose guesses no other test has counted. */
export function newCaller() {
  // The rate limits outlive a test file, and so must this count.
  globalThis.callerCount = (globalThis.callerCount ?? 0) + 1;
  const callers = globalThis.callerCount;
  return { "cf-connecting-ip": `198.51.${callers >> 8}.${callers & 255}` };
}

export function bearer(token) {
  return token ? { authorization: `Bearer ${token}` } : {};
}

export async function ping(url, headers = {}, settings = TOKENS) {
  const response = await send(url, mcpRequest("ping", {}, { ...newCaller(), ...headers }), settings);
  return { status: response.status, headers: response.headers, text: await response.text() };
}

export function postForm(url, fields, headers = {}, settings = TOKENS) {
  return send(url, { method: "POST", body: new URLSearchParams(fields), headers, redirect: "manual" }, settings);
}

/** Registers a client and opens its consent page. */
export async function openConsent({
  origin = REMOTE,
  resource = `${origin}/mcp`,
  name = "Assistant",
  query = {},
  settings = TOKENS,
} = {}) {
  const body = JSON.stringify({ client_name: name, redirect_uris: [CALLBACK], token_endpoint_auth_method: "none" });
  const init = { method: "POST", headers: { "content-type": "application/json" }, body };
  const { client_id } = query.client_id ? query : await (await send(`${origin}/oauth/register`, init, TOKENS)).json();
  const url = `${origin}/oauth/authorize?${new URLSearchParams({
    client_id,
    resource,
    response_type: "code",
    redirect_uri: CALLBACK,
    state: "s1",
    code_challenge: CHALLENGE,
    code_challenge_method: "S256",
    ...query,
  })}`;
  const response = await send(url, {}, settings);
  const page = await response.text();
  const handle = /name="handle" value="([^"]+)"/.exec(page)[1];
  const browser = { cookie: response.headers.get("set-cookie").split(";")[0], ...newCaller() };
  const submit = (fields, headers = browser) => postForm(url, { handle, decision: "allow", ...fields }, headers);
  return { client_id, url, page, headers: response.headers, submit };
}

/** Goes through the whole flow and returns the token reply. */
export async function signIn({ origin = REMOTE, resource, query } = {}) {
  const { client_id, submit } = await openConsent({ origin, resource, query });
  const allowed = await submit({ passphrase: TOKENS.ACCESS_TOKEN });
  const code = new URL(allowed.headers.get("location")).searchParams.get("code");
  const fields = { grant_type: "authorization_code", client_id, code, code_verifier: VERIFIER, redirect_uri: CALLBACK };
  return { client_id, ...(await (await postForm(`${origin}/oauth/token`, fields)).json()) };
}

export async function revokedGrant() {
  const grant = await signIn();
  await postForm(`${REMOTE}/oauth/token`, { client_id: grant.client_id, token: grant.refresh_token });
  return grant;
}
