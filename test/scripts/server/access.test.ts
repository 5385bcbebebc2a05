import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import * as current from "@modelcontextprotocol/client";
import { Client as EarlierClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as EarlierTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { execa } from "execa";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { describeInBrowser } from "../../support/browser.ts";
import { startTestServer } from "../../support/server.ts";

const vars = { ACCESS_TOKEN: "reader-secret", INGEST_TOKEN: "loader-secret" };
const INFO = { name: "test", version: "1" };
const SDKS = [
  ["the 2025 SDK", () => new EarlierClient(INFO), EarlierTransport],
  [
    "the 2026 SDK",
    () => new current.Client(INFO, { versionNegotiation: { mode: "auto" } }),
    current.StreamableHTTPClientTransport,
  ],
];

let open: Awaited<ReturnType<typeof startTestServer>>;
let guarded: typeof open;

beforeAll(async () => {
  [open, guarded] = await Promise.all([startTestServer(), startTestServer({ vars })]);
  const names = [{ name: "Fictional Kites", kind: "given" }];
  await guarded.library.putCompanies([{ market: "US", stockCode: "KITEZ", names }]);
});
afterAll(() => Promise.all([open?.stop(), guarded?.stop()]));

async function expectToolCall(client, transport) {
  await client.connect(transport);
  const result = await client.callTool({ name: "searchCompanyInfo", arguments: { query: "kites", market: "US" } });
  expect(JSON.parse(result.content[0].text)).toMatchObject([{ stockCode: "KITEZ" }]);
  await client.close();
}

/** An app that signs in: it keeps what the SDK gives it, and listens for the browser's return. */
async function startApp() {
  const server = createServer((_, response) => response.end("Signed in"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const redirectUrl = `http://127.0.0.1:${server.address().port}/callback`;
  const saved = {};
  const keep = (name) => (value) => void Object.assign(saved, { [name]: value });
  const authProvider = {
    redirectUrl,
    clientMetadata: { client_name: "Desk <b>Assistant</b>", redirect_uris: [redirectUrl] },
    clientInformation: () => saved.client,
    saveClientInformation: keep("client"),
    tokens: () => saved.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("consentUrl"),
  };
  return { authProvider, saved };
}

it.each(SDKS)("%s connects with a bearer token", async (_, newClient, Transport) => {
  const requestInit = { headers: { authorization: `Bearer ${vars.ACCESS_TOKEN}` } };
  await expectToolCall(newClient(), new Transport(new URL("/mcp", guarded.origin), { requestInit }));
});

it("tells a loader with the wrong token why, however large its request", async () => {
  const client = new LibraryClient(guarded.origin, vars.ACCESS_TOKEN);
  for (let round = 0; round < 5; round++) {
    await expect(client.request("PUT", "companies", "x".repeat(3_000_000))).rejects.toThrow(/INGEST_TOKEN/);
  }
});

describeInBrowser("in a browser", (openPage) => {
  it.each(SDKS)("%s signs in on the consent page and calls a tool", async (_, newClient, Transport) => {
    const { authProvider, saved } = await startApp();
    const newTransport = () => new Transport(new URL("/mcp", guarded.origin), { authProvider });
    const first = newTransport();
    await expect(newClient().connect(first)).rejects.toThrow();

    const { page } = await openPage(saved.consentUrl.href);
    expect(await page.textContent("h1")).toBe("Allow Desk <b>Assistant</b> to use Folio?");
    const submit = async (passphrase) => {
      await page.getByLabel("Passphrase").fill(passphrase);
      await page.getByRole("button", { name: "Allow" }).click();
    };
    await submit("a guess");
    expect(await page.getByRole("alert").textContent()).toMatch(/passphrase is wrong/);
    // Of a double click, the first request is answered and its reply is never followed.
    const handle = await page.locator("[name=handle]").inputValue();
    const form = { handle, passphrase: vars.ACCESS_TOKEN, decision: "allow" };
    const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
    const firstClick = { method: "POST", body: new URLSearchParams(form), headers: { cookie }, redirect: "manual" };
    expect((await fetch(page.url(), firstClick)).status).toBe(302);
    await submit(vars.ACCESS_TOKEN);
    await page.waitForURL(/\/callback\?/);

    const reply = new URL(page.url()).searchParams;
    await first.finishAuth(reply.get("code"), reply.get("iss"));
    expect(saved.tokens.access_token).not.toContain(vars.ACCESS_TOKEN);
    await expectToolCall(newClient(), newTransport());
  });

  it("a foreign page cannot write to an open local server", async () => {
    const { page } = await openPage();
    await page.route("http://foreign.example/", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto("http://foreign.example/");
    const answered = page.waitForResponse(`${open.origin}/api/uploads`);
    await page.setContent(`<form method="post" action="${open.origin}/api/uploads"><button>Go</button></form>`);
    await page.click("button");
    expect((await answered).status()).toBe(403);
  });
});

describe("the official conformance suite", () => {
  it.concurrent.for(["server-initialize", "ping", "tools-list", "dns-rebinding-protection"])(
    "passes %s",
    async (scenario, { onTestFinished }) => {
      const cwd = mkdtempSync(join(tmpdir(), "folio-conformance-"));
      onTestFinished(() => rmSync(cwd, { recursive: true }));
      const args = ["server", "--url", `${open.origin}/mcp`, "--scenario", scenario];
      const { stdout } = await execa("conformance", args, { cwd, preferLocal: true, localDir: resolve(".") });
      expect(stdout).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed/);
    },
  );
});
