import fc from "fast-check";
import { afterEach, describe, expect, it, vi } from "vitest";
import { mcpRequest, ORIGIN, send } from "../../support/worker.ts";
import { bearer, newCaller, openConsent, ping, postForm, REMOTE, revokedGrant, signIn, TOKENS } from "./support.ts";

const MCP_ROUTES = ["/mcp", "/mcp/reports", "/mcp/charts"];
const API_ROUTES = ["reports", "reports/US/ACME/2024a4", "uploads", "companies", "charts", "added-later"];
const METHODS = ["GET", "POST", "PUT", "DELETE"];

async function status(url, method, headers = {}, settings = TOKENS) {
  return (await send(url, { method, headers: { ...newCaller(), ...headers } }, settings)).status;
}

afterEach(() => vi.restoreAllMocks());

describe.each([REMOTE, ORIGIN])("with tokens set, at %s", (origin) => {
  it.each(MCP_ROUTES)("%s opens to the access token and to nothing else", async (path) => {
    const revoked = (await revokedGrant()).access_token;
    for (const token of [undefined, "wrong", "reader-secre", TOKENS.INGEST_TOKEN, revoked]) {
      for (const method of METHODS) expect(await status(origin + path, method, bearer(token))).toBe(401);
    }
    expect((await ping(origin + path, bearer(TOKENS.ACCESS_TOKEN))).status).toBe(200);
  });

  it.each(API_ROUTES)("/api/%s refuses all but the ingest token", async (path) => {
    const grants = [await signIn({ origin }), await revokedGrant()].map((grant) => grant.access_token);
    for (const token of [undefined, "wrong", TOKENS.ACCESS_TOKEN, ...grants]) {
      for (const method of METHODS) expect(await status(`${origin}/api/${path}`, method, bearer(token))).toBe(401);
    }
  });

  it("opens the library to the ingest token", async () => {
    expect(await status(`${origin}/api/reports`, "GET", bearer(TOKENS.INGEST_TOKEN))).toBe(200);
  });

  it("leaves the home page, the health check and chart links public", async () => {
    const call = { name: "createBarChart", arguments: { categories: ["A"], series_data: [[1]] } };
    const made = await send(`${origin}/mcp`, mcpRequest("tools/call", call, bearer(TOKENS.ACCESS_TOKEN)), TOKENS);
    const [link] = /http[^"]+\.html/.exec(await made.text());
    for (const url of [`${origin}/`, `${origin}/health`, link]) expect(await status(url, "GET")).toBe(200);
  });
});

describe("with no token set", () => {
  it.each([ORIGIN, "http://127.0.0.1:9000", "http://[::1]:8787"])("serves %s", async (origin) => {
    expect((await ping(`${origin}/mcp`, {}, {})).status).toBe(200);
    expect(await status(`${origin}/api/reports`, "GET", {}, {})).toBe(200);
  });

  it.each([
    ["another host", REMOTE, {}],
    ["a name that only starts like localhost", "http://localhost.example.com", {}],
    ["a name that only starts like an address", "http://127.0.0.1.example.com", {}],
    ["a rebound name", ORIGIN, { host: "rebound.example:8787" }],
    ["a tunnel that rewrites Host", ORIGIN, { "x-forwarded-for": "203.0.113.5" }],
    ["a proxy that names only the scheme", ORIGIN, { "x-forwarded-proto": "https" }],
    ["a foreign page", ORIGIN, { origin: "https://foreign.example" }],
    ["a sandboxed page", ORIGIN, { origin: "null" }],
    ["a foreign page's image or form", ORIGIN, { "sec-fetch-site": "cross-site" }],
  ])("refuses %s", async (_, origin, headers) => {
    expect((await ping(`${origin}/mcp`, headers, {})).status).toBe(403);
    expect(await status(`${origin}/api/reports`, "GET", headers, {})).toBe(403);
  });

  it("serves a page on this computer, such as an inspector", async () => {
    expect((await ping(`${ORIGIN}/mcp`, { origin: "http://localhost:6274" }, {})).status).toBe(200);
  });

  it("takes a blank token for none", async () => {
    expect((await ping(`${REMOTE}/mcp`, { authorization: "Bearer  " }, { ACCESS_TOKEN: " " })).status).toBe(403);
  });
});

describe("settings", () => {
  it("PUBLIC_ACCESS opens /mcp, but not the library, nor localhost to foreign pages", async () => {
    const settings = { PUBLIC_ACCESS: "true" };
    expect((await ping(`${REMOTE}/mcp`, {}, settings)).status).toBe(200);
    expect(await status(`${REMOTE}/api/reports`, "GET", {}, settings)).toBe(403);
    expect((await ping(`${ORIGIN}/mcp`, { origin: "https://foreign.example" }, settings)).status).toBe(403);
    expect((await ping(`${REMOTE}/mcp`, {}, { PUBLIC_ACCESS: "false" })).status).toBe(403);
  });

  it("one value for both tokens does not open the library", async () => {
    const settings = { ACCESS_TOKEN: "same", INGEST_TOKEN: "same" };
    expect(await status(`${REMOTE}/api/reports`, "GET", bearer("same"), settings)).toBe(403);
  });

  it("a token saved with a line break still works", async () => {
    expect((await ping(`${REMOTE}/mcp`, { authorization: "bearer abc" }, { ACCESS_TOKEN: "abc\n" })).status).toBe(200);
  });
});

it("lets a browser client ask first and read the challenge", async () => {
  const page = { origin: "https://assistant.example" };
  expect(await status(`${REMOTE}/mcp`, "OPTIONS", page)).toBe(204);
  expect(await status(`${ORIGIN}/mcp`, "OPTIONS", page)).toBe(403);
  expect((await ping(`${REMOTE}/mcp`, page)).headers.get("access-control-expose-headers")).toMatch(/www-authenticate/);
});

it("answers 401 to any other token, whatever its shape", async () => {
  const text = fc.stringMatching(/^[!-~]{1,700}$/, { size: "max" });
  const tokens = fc.oneof(
    text,
    fc.tuple(text, text).map(([grant, secret]) => `folio-grant:${grant}:${secret}`),
  );
  const refused = async (token) => (await ping(`${REMOTE}/mcp`, bearer(token))).status === 401;
  await fc.assert(fc.asyncProperty(tokens, refused), { seed: 7, numRuns: 40 });
});

describe("rate limits", () => {
  it("lock out a guesser, even from the right token, and nobody else", async () => {
    const grant = await signIn();
    const guesser = (index) => ({ "cf-connecting-ip": `2001:db8:0:1::${index}` });
    const statuses = [];
    // Twice the limit, since the minute may turn on the way.
    for (let index = 1; index <= 42; index++) {
      statuses.push((await ping(`${REMOTE}/mcp`, { ...guesser(index), ...bearer(`guess-${index}`) })).status);
    }
    expect(statuses.slice(0, 20)).toEqual(Array(20).fill(401));
    expect(statuses.at(-1)).toBe(429);

    const right = await ping(`${REMOTE}/mcp`, { ...guesser(99), ...bearer(TOKENS.ACCESS_TOKEN) });
    expect([right.status, right.headers.get("retry-after")]).toEqual([429, "60"]);
    expect((await ping(`${REMOTE}/mcp`, bearer(TOKENS.ACCESS_TOKEN))).status).toBe(200);
    expect((await ping(`${REMOTE}/mcp`, { ...guesser(99), ...bearer(grant.access_token) })).status).toBe(200);
  });

  it("refuse a remote caller past the call limit, and never a local one", async () => {
    const spent = { ...TOKENS, CALL_LIMIT: { limit: async () => ({ success: false }) } };
    expect((await ping(`${REMOTE}/mcp`, bearer(TOKENS.ACCESS_TOKEN), spent)).status).toBe(429);
    expect((await ping(`${REMOTE}/mcp`, {}, { ...spent, PUBLIC_ACCESS: "true" })).status).toBe(429);
    expect(await status(`${REMOTE}/api/reports`, "GET", bearer(TOKENS.INGEST_TOKEN), spent)).toBe(429);
    expect((await ping(`${ORIGIN}/mcp`, bearer(TOKENS.ACCESS_TOKEN), spent)).status).toBe(200);
  });
});

it("logs one line a call, with no token, address or argument", async () => {
  const logged = vi.spyOn(console, "log").mockImplementation(() => {});
  const call = { name: "searchCompanyInfo", arguments: { query: "private words", market: "US" } };
  await (await send(`${REMOTE}/mcp`, mcpRequest("tools/call", call, bearer(TOKENS.ACCESS_TOKEN)), TOKENS)).text();
  await ping(`${REMOTE}/mcp?key=private`, bearer("private-guess"));
  await status(`${REMOTE}/api/reports/US/PRIV/2024a4`, "GET", bearer(TOKENS.INGEST_TOKEN));

  const lines = logged.mock.calls.map(([line]) => line);
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { event: "tool_call", tool: "searchCompanyInfo" },
    { event: "request", method: "POST", status: 401 },
    { event: "request", method: "GET" },
  ]);
  expect(lines.join()).not.toMatch(/priv|secret|198\.51/i);
});

it("logs no link and no successful sign-in, and of a failed one only the route", async () => {
  const spies = ["log", "info", "warn", "error"].map((level) => vi.spyOn(console, level).mockImplementation(() => {}));
  const grant = await signIn();
  await (await openConsent({ name: "Private app" })).submit({ passphrase: "private-guess" });
  await postForm(`${REMOTE}/oauth/token`, { grant_type: "private", client_id: "private" });
  const call = { name: "createBarChart", arguments: { categories: ["Private"], series_data: [[1]] } };
  const made = await send(`${REMOTE}/mcp`, mcpRequest("tools/call", call, bearer(grant.access_token)), TOKENS);
  const [link] = /http[^"]+\.html/.exec(await made.text());
  for (const url of [link, link.replace("/charts/", "/data/"), link.replace("/charts/", "/Charts/")])
    await status(url, "GET");

  const lines = spies.flatMap((spy) => spy.mock.calls).join("\n");
  expect(lines.split("\n").map((line) => JSON.parse(line))).toMatchObject([
    { route: "/oauth/authorize", status: 401 },
    { route: "/oauth/token" },
    { event: "tool_call" },
  ]);
  expect(lines).not.toMatch(new RegExp(`priv|secret|folio-grant|assistant|${grant.client_id}|\\w{8}-\\w{4}-`, "i"));
});
