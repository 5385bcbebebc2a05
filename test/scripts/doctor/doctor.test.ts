import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from "vitest";
import { checkBindings, checkLoading, checkRoom } from "../../../scripts/doctor/library-checks.ts";
import { runFolio } from "../../support/command.ts";
import { folio, startTestServer } from "../../support/server.ts";
import { fictionalReport } from "../cli/fixtures.ts";
import { CONTACT, startStandIn } from "../sources/stand-in/server.ts";

const TOKENS = { ACCESS_TOKEN: "reader", INGEST_TOKEN: "loader" };
const NO_PROXY = { https_proxy: "", HTTPS_PROXY: "", http_proxy: "", HTTP_PROXY: "", no_proxy: "", NO_PROXY: "" };
let server: Awaited<ReturnType<typeof startTestServer>>;
let sources: Awaited<ReturnType<typeof startStandIn>>;

beforeAll(async () => {
  [server, sources] = await Promise.all([startTestServer({ vars: TOKENS }), startStandIn()]);
  await server.library.putDocument(fictionalReport("US:KITEZ 2024a4", ["Kite revenue"]));
});
beforeEach(() => sources.reset());
afterAll(() => Promise.all([server?.stop(), sources?.stop()]));

/** Every run has the stand-in for its sources. `lines` has each check's line and remedy, by its subject. */
async function doctor(args, env = {}, run = runFolio) {
  const result = await run(["doctor", ...args], { env: { ...sources.env, ...NO_PROXY, ...TOKENS, ...env } });
  const checks = result.stdout.split(/\n(?! )/).slice(0, -1);
  return { ...result, lines: Object.fromEntries(checks.map((text) => [text.slice(9, 23).trim(), text])) };
}

async function listen(handle) {
  const listener = createServer(handle);
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void listener.close().closeAllConnections());
  return Object.assign(listener, { origin: `http://127.0.0.1:${listener.address().port}` });
}

/** Stands before the server as a zone does, and answers itself when `intercept` gives a status and a body. */
async function zone(intercept, headers = {}) {
  const { origin } = await listen((incoming, outgoing) => {
    const [status, body] = intercept(incoming) ?? [];
    if (status) return outgoing.writeHead(status).end(body);
    const options = { method: incoming.method, headers: { ...incoming.headers, ...headers } };
    const onReply = (reply) => reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    incoming.pipe(request(server.origin + incoming.url, options, onReply));
  });
  return origin;
}

it("passes a sound server, with one small request to each source", async () => {
  const { exitCode, lines, stdout } = await doctor(["--data", server.dataDir]);
  expect(Object.keys(lines).join()).toBe(
    "Proxy,Disk,Server,Ingest token,Bindings,Loading,Format,Room,Access token,OAuth,Claude,SEC,cninfo,HKEXnews",
  );
  expect(Object.values(lines).filter((line) => !/^ok|^note +Disk/.test(line))).toEqual([]);
  expect([exitCode, lines.Format]).toEqual([0, expect.stringContaining("Documents: 1, none stale")]);
  expect(stdout).not.toMatch(/reader|loader/);
  expect(sources.requests.map(({ headers }) => [headers.range, headers["user-agent"] === CONTACT])).toEqual([
    ["bytes=0-1023", true],
    ["bytes=0-1023", false],
    ["bytes=0-1023", false],
  ]);
});

it("fails wrong tokens, and skips what it has no token or contact for", async () => {
  const wrong = await doctor(["--url", server.origin], { ACCESS_TOKEN: "guess", INGEST_TOKEN: "another" });
  expect(wrong.exitCode).toBe(1);
  expect(wrong.lines["Access token"]).toMatch(/^FAILED[\s\S]*--generate ACCESS_TOKEN/);
  expect(wrong.lines["Ingest token"]).toMatch(/^FAILED[\s\S]*Set INGEST_TOKEN/);

  sources.reset();
  const { exitCode, lines } = await doctor(["--url", server.origin], {
    ACCESS_TOKEN: "",
    INGEST_TOKEN: "",
    SEC_CONTACT: "",
  });
  for (const subject of ["Access token", "Ingest token", "SEC"]) expect(lines[subject]).toMatch(/^skipped/);
  expect([exitCode, sources.asked(/sec\.gov/)]).toEqual([0, []]);
});

it.each([
  [
    "Claude",
    ({ headers }) => headers["user-agent"] === "Claude-User" && [403, "Your request was blocked."],
    /Block AI bots/,
  ],
  ["OAuth", ({ url }) => url.startsWith("/.well-known") && [403, "Denied"], /Let \/\.well-known/],
  ["Server", () => [503, "error code: 1102"], /Workers Paid/],
  ["Server", () => [200, "<h1>Welcome</h1>"], /origin of a Folio server/],
  ["Ingest token", ({ url }) => url === "/api/status" && [404, "Not Found"], /earlier release/],
])("fails only the check '%s' behind a zone that breaks it", async (subject, intercept, remedy) => {
  const { exitCode, lines } = await doctor(["--url", await zone((incoming) => intercept(incoming) || undefined)]);
  expect(Object.keys(lines).filter((name) => lines[name].startsWith("FAILED"))).toEqual([subject]);
  expect([exitCode, lines[subject]]).toEqual([1, expect.stringMatching(remedy)]);
});

it("sees a tunnel whose sign-in leads elsewhere", async () => {
  const origin = await zone(() => undefined, { "x-forwarded-proto": "https", host: "localhost:8787" });
  expect((await doctor(["--url", origin])).lines.OAuth).toMatch(/^FAILED[\s\S]*PUBLIC_BASE_URL/);
});

it("names a source that blocks or fails, asks it only once, and creates no store", async () => {
  sources.fail(/sec\.gov/, "block page");
  sources.fail(/cninfo/, 503);
  const data = join(server.dataDir, "absent");
  const { exitCode, lines } = await doctor(["--data", data]);
  expect(lines.SEC).toMatch(/^FAILED.*not its list[\s\S]*Wait 10 minutes/);
  expect(lines.cninfo).toMatch(/^FAILED.*status 503[\s\S]*FOLIO_CNINFO_ORIGIN/);
  expect([exitCode, sources.requests.length, existsSync(data)]).toEqual([1, 3, false]);
});

it("goes through the proxy, except to this computer, and does not print its password", async () => {
  const proxy = await listen();
  const tunnels = [];
  proxy.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    const onward = connect(Number(new URL(sources.origin).port), "127.0.0.1");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    for (const end of [socket, onward]) end.on("error", () => {});
    socket.pipe(onward).pipe(socket);
  });
  const address = proxy.origin.replace("//", "//user:hidden@");
  const env = {
    http_proxy: address,
    HTTP_PROXY: address,
    FOLIO_CNINFO_ORIGIN: "http://mirror.invalid/www.cninfo.com.cn",
  };
  // In a process of its own, since the proxy holds for the whole process.
  const { exitCode, lines, all } = await doctor(["--url", server.origin], env, folio);
  expect([exitCode, [...new Set(tunnels)], lines.cninfo]).toEqual([
    0,
    ["mirror.invalid:80"],
    expect.stringMatching(/^ok/),
  ]);
  expect(all).not.toContain("hidden");
});

it("says how to write a proxy's address", async () => {
  const { lines } = await doctor(["--url", server.origin], { HTTPS_PROXY: "127.0.0.1:7890" });
  expect(lines.Proxy).toMatch(/^FAILED[\s\S]*=http:\/\//);
});

const database = (megabytes) => ({ name: "DB", bytes: megabytes * 1e6 });
it.each([
  [checkRoom, { databases: [database(460), database(10)] }, "ok", /440 MB of 900 MB/],
  [checkRoom, { databases: [database(420)] }, "note", /--databases 2/],
  [checkRoom, { databases: [database(450)] }, "FAILED", /full/],
  [checkBindings, { unboundDatabases: ["DB_2"] }, "FAILED", /DB_2/],
  [checkBindings, { hasReaderFiles: false }, "FAILED", /static files/],
  [checkLoading, { loadsFrom: ["HK"], hasQueue: false }, "FAILED", /--loading/],
  [checkLoading, { loadsFrom: ["US"], hasSecContact: false }, "FAILED", /SEC_CONTACT/],
])("judges a status: case %#", async (check, changes, outcome, words) => {
  const finding = check({ ...(await server.library.request("GET", "status")), capacityMb: 450, ...changes });
  expect([finding.outcome, finding.text + finding.remedy]).toEqual([outcome, expect.stringMatching(words)]);
});
