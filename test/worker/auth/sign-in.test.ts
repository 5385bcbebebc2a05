import { env } from "cloudflare:workers";
import { afterEach, describe, expect, it, vi } from "vitest";
import { ORIGIN, send } from "../../support/worker.ts";
import { bearer, CALLBACK, newCaller, openConsent, ping, postForm, REMOTE, signIn, TOKENS } from "./support.ts";

const passphrase = TOKENS.ACCESS_TOKEN;

function refresh({ client_id, refresh_token }, settings = TOKENS) {
  return postForm(`${REMOTE}/oauth/token`, { grant_type: "refresh_token", client_id, refresh_token }, {}, settings);
}

describe("discovery", () => {
  it.each([
    [REMOTE, "/mcp"],
    ["https://reports.example.org", "/mcp/charts"],
    [ORIGIN, "/mcp/reports"],
  ])("leads from a 401 at %s%s to that domain's own endpoints", async (origin, path) => {
    const challenge = (await ping(origin + path)).headers.get("www-authenticate");
    const resource = await (await send(/resource_metadata="(.+)"/.exec(challenge)[1], {}, TOKENS)).json();
    expect(resource).toMatchObject({ resource: origin + path, authorization_servers: [origin] });
    expect(await (await send(`${origin}/.well-known/oauth-authorization-server`, {}, TOKENS)).json()).toMatchObject({
      authorization_endpoint: `${origin}/oauth/authorize`,
      code_challenge_methods_supported: ["S256"],
      scopes_supported: ["offline_access"],
      client_id_metadata_document_supported: origin !== ORIGIN,
    });
  });

  it("gives the public address behind a tunnel", async () => {
    const headers = { "x-forwarded-for": "203.0.113.5" };
    const settings = { ...TOKENS, PUBLIC_BASE_URL: REMOTE };
    const response = await send("/.well-known/oauth-authorization-server", { headers }, settings);
    expect((await response.json()).issuer).toBe(REMOTE);
  });

  it("offers no sign-in without a passphrase", async () => {
    for (const path of ["/.well-known/oauth-protected-resource/mcp", "/oauth/authorize", "/oauth/register"]) {
      expect((await send(path)).status).toBe(404);
    }
  });
});

describe("the consent page", () => {
  it("shows the client's name as text, with where access goes, and cannot be framed", async () => {
    const { page, headers } = await openConsent({ name: "<img src=x onerror=alert(1)>" });
    expect(page).toContain("&lt;img src=x");
    expect(page).toContain("<strong>assistant.example</strong>");
    expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  });

  it.each(["", "wrong", TOKENS.INGEST_TOKEN])("asks again after the passphrase '%s'", async (wrong) => {
    const { submit } = await openConsent();
    const refused = await submit({ passphrase: wrong });
    expect([refused.status, refused.headers.get("location")]).toEqual([401, null]);
    expect((await submit({ passphrase })).headers.get("location")).toContain(`${CALLBACK}?code=`);
  });

  it("locks out a guesser", async () => {
    const { submit } = await openConsent();
    for (let index = 0; index < 42; index++) await submit({ passphrase: `guess-${index}` });
    expect((await submit({ passphrase })).status).toBe(429);
  });

  it("works only in the browser that opened it, where a double click does no harm", async () => {
    const { submit } = await openConsent();
    expect((await submit({ passphrase }, newCaller())).status).toBe(400);
    for (const reply of [await submit({ passphrase }), await submit({ passphrase })]) {
      expect(reply.headers.get("location")).toMatch(/^https:\/\/assistant.example\/callback\?code=.*state=s1/);
      expect(reply.headers.get("set-cookie")).toBeNull();
    }
    expect((await submit({ passphrase: "wrong" })).status).toBe(401);
    expect((await submit({ passphrase }, newCaller())).status).toBe(400);
  });

  it("says whether the client can have reports loaded", async () => {
    expect((await openConsent()).page).toContain("cannot load");
    const { page } = await openConsent({ settings: { ...TOKENS, LOAD_ON_REQUEST: "US" } });
    expect(page).toContain("have this server download");
    expect(page).not.toContain("cannot load");
  });

  it("tells the client of a denial", async () => {
    const denied = await (await openConsent()).submit({ decision: "deny" });
    expect(denied.headers.get("location")).toMatch(/error=access_denied.*state=s1/);
  });

  it("never redirects to an address that the client did not register", async () => {
    const { url } = await openConsent();
    const response = await send(url.replace("assistant.example", "other.example"), {}, TOKENS);
    expect([response.status, response.headers.get("location")]).toEqual([400, null]);
  });

  it("refuses a huge form", async () => {
    expect((await (await openConsent()).submit({ passphrase: "x".repeat(100_000) })).status).toBe(413);
  });
});

describe("a grant", () => {
  const opens = async (url, grant, settings) => (await ping(url, bearer(grant.access_token), settings)).status === 200;

  it("opens the endpoint that it was made for, on its own domain", async () => {
    const whole = await signIn();
    const charts = await signIn({ resource: `${REMOTE}/mcp/charts` });
    expect(await opens(`${REMOTE}/mcp`, whole)).toBe(true);
    expect(await opens(`${REMOTE}/mcp/reports`, whole)).toBe(true);
    expect(await opens(`${REMOTE}/mcp/charts`, charts)).toBe(true);
    expect(await opens(`${REMOTE}/mcp`, charts)).toBe(false);
    expect(await opens("https://other.example.com/mcp", whole)).toBe(false);
  });

  it("can be refreshed", async () => {
    expect(await opens(`${REMOTE}/mcp`, await (await refresh(await signIn())).json())).toBe(true);
  });

  it("lasts a year unused, and its client's registration far longer", async () => {
    const grant = await signIn({ query: { scope: "offline_access" } });
    const daysLeft = async (prefix) =>
      ((await env.OAUTH_KV.list({ prefix })).keys[0].expiration - Date.now() / 1000) / 86_400;
    expect(grant.scope).toBe("offline_access");
    expect(await daysLeft(`grant:folio-grant:${grant.refresh_token.split(":")[1]}`)).toBeCloseTo(365, 1);
    expect(await daysLeft(`client:${grant.client_id}`)).toBeGreaterThan(3000);
  });

  it("cannot be refreshed with an overlong token", async () => {
    expect((await refresh({ ...(await signIn()), refresh_token: `a:${"b".repeat(900)}:c` })).status).toBe(400);
  });

  it("ends when the passphrase changes", async () => {
    const grant = await signIn();
    const changed = { ...TOKENS, ACCESS_TOKEN: "another-secret" };
    expect((await ping(`${REMOTE}/mcp`, bearer(grant.access_token), changed)).status).toBe(401);
    expect(await (await refresh(grant, changed)).json()).toMatchObject({ error: "invalid_grant" });
  });
});

describe("a client that is known by its metadata document", () => {
  afterEach(() => vi.restoreAllMocks());
  const publish = (client_id) => {
    const document = {
      client_id,
      client_name: "Assistant",
      redirect_uris: [CALLBACK],
      token_endpoint_auth_method: "none",
    };
    return vi.spyOn(globalThis, "fetch").mockImplementation(async () => Response.json(document));
  };
  const authorize = (origin, client_id) =>
    send(
      `${origin}/oauth/authorize?${new URLSearchParams({ client_id, response_type: "code", redirect_uri: CALLBACK })}`,
      {},
      TOKENS,
    );

  it("signs in without registering, and is shown with its publisher", async () => {
    const query = { client_id: "https://publisher.example/client.json" };
    publish(query.client_id);
    expect((await openConsent({ query })).page).toContain("published by <strong>publisher.example</strong>");
    expect((await ping(`${REMOTE}/mcp`, bearer((await signIn({ query })).access_token))).status).toBe(200);
  });

  it("is told when the document is another client's", async () => {
    publish("https://publisher.example/other.json");
    const response = await authorize(REMOTE, "https://publisher.example/mine.json");
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining("could not be read")]);
  });

  it("is not fetched by a local server", async () => {
    const fetched = publish("https://publisher.example/local.json");
    expect((await authorize(ORIGIN, "https://publisher.example/local.json")).status).toBe(400);
    expect(fetched).not.toHaveBeenCalled();
  });
});
