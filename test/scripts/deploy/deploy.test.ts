import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { deploy } from "../../../scripts/deploy/deploy.ts";
import { awaitAnswer } from "../../../scripts/deploy/health.ts";
import { planDeployment } from "../../../scripts/deploy/plan.ts";
import { requireDomain } from "../../../scripts/deploy/targets.ts";
import { doctor } from "../../../scripts/doctor/doctor.ts";
import { workerBundle } from "../../../scripts/server/built.ts";
import { folio } from "../../support/server.ts";
import { startCloudflareStandIn } from "./cloudflare-stand-in.ts";
import { keepWranglerLoaded } from "./resident-wrangler.ts";

vi.mock("execa", async (importOriginal) => ({ ...(await importOriginal()), execaNode: vi.fn() }));
vi.mock("../../../scripts/server/built.ts", { spy: true });
// The doctor has tests of its own, against a real server.
vi.mock("../../../scripts/doctor/doctor.ts", () => ({ doctor: vi.fn(async () => ({ failures: 1, isHealthy: true })) }));

// The real wrangler runs, so a flag or an output format that it lacks fails here.
describe("deploying to a stand-in for Cloudflare", { timeout: 300_000 }, () => {
  const home = mkdtempSync(join(tmpdir(), "folio-deploy-test-"));
  const health = vi.fn(async () => Response.json({ status: "ok" }));
  let cloudflare: Awaited<ReturnType<typeof startCloudflareStandIn>>;
  let stopWrangler: () => void;
  let printed: string[] = [];
  /** What the first deployment gave, which failed once and was run again. */
  let first: Record<string, unknown>;

  async function run(options, computer = "laptop") {
    printed = [];
    const log = vi.spyOn(console, "log").mockImplementation((text) => printed.push(text));
    await deploy(planDeployment(options), join(home, computer)).finally(() => log.mockRestore());
  }
  const bindings = (name) => Object.fromEntries(cloudflare.account.workers.get(name).bindings.map((b) => [b.name, b]));
  const output = () => printed.join("\n");

  beforeAll(async () => {
    cloudflare = await startCloudflareStandIn();
    for (const [name, value] of Object.entries({ ...cloudflare.env, XDG_CONFIG_HOME: home })) vi.stubEnv(name, value);
    vi.stubGlobal("fetch", health);
    stopWrangler = keepWranglerLoaded();
    // Compressing and sending the real Worker takes seconds, so only the deployment that is checked for it does that.
    const [realBundle, smallBundle] = [workerBundle(), join(home, "small-bundle")];
    mkdirSync(smallBundle);
    writeFileSync(join(smallBundle, "index.js"), "export default { fetch() {}, queue() {} };");
    vi.mocked(workerBundle).mockReturnValue(smallBundle);

    cloudflare.account.failing = /schedules/;
    const options = { databases: 2, set: ["CHART_TTL_DAYS=30"] };
    const failure = await run(options).catch((error) => error);
    const uploaded = bindings("folio");

    cloudflare.account.failing = undefined;
    health.mockResolvedValueOnce(new Response("Not there yet", { status: 404 }));
    vi.mocked(workerBundle).mockReturnValueOnce(realBundle);
    await run(options);
    const account = structuredClone(cloudflare.account);
    const checked = health.mock.calls.map(([url]) => url);
    first = { failure, uploaded, finished: bindings("folio"), account, checked, output: output() };
  }, 300_000);
  afterEach(() => expect(cloudflare.unexpected).toEqual([]));
  afterAll(() => {
    stopWrangler();
    vi.unstubAllGlobals();
    cloudflare.stop();
    rmSync(home, { recursive: true });
  });

  it("rehearses with no account and no request", async () => {
    cloudflare.account.failing = /./;
    onTestFinished(() => void Object.assign(cloudflare.account, { failing: undefined }));
    const env = { CLOUDFLARE_API_TOKEN: "", CLOUDFLARE_ACCOUNT_ID: "" };
    const { exitCode, all } = await folio(
      ["deploy", "--dry-run", "--env", "staging", "--databases", "2", "--loading"],
      { env },
    );
    expect(all).toMatch(/D1 database folio-staging-db-2[\s\S]*env\.DB_2/);
    expect(all).toMatch(/env\.LOAD_QUEUE \(folio-staging-loads\)/);
    // Cloudflare takes a Worker of 64 MiB, before compression, on either plan.
    expect(Number(/Total Upload: ([\d.]+) KiB/.exec(all)?.[1])).toBeLessThan(64 * 1024);
    expect(exitCode).toBe(0);
  });

  it("names the step that fails, and finishes on the next run with the same tokens", () => {
    const { failure, uploaded, finished, account, checked, output } = first;
    expect(failure.message).toMatch(/wrangler deploy .* failed/);
    const { databases, buckets, namespaces, workers } = account;
    expect([databases.length, buckets.length, namespaces.length]).toEqual([2, 1, 1]);
    const secretsFile = join(home, "laptop/secrets.json");
    const saved = JSON.parse(readFileSync(secretsFile, "utf8"));
    expect(finished).toEqual(uploaded);
    expect(uploaded).toMatchObject({
      DB: { id: databases[0].uuid },
      DB_2: { id: databases[1].uuid },
      CHARTS: { bucket_name: "folio-charts" },
      ASSETS: { type: "assets" },
      OAUTH_KV: { namespace_id: namespaces[0].id },
      CHART_TTL_DAYS: { text: "30" },
      ACCESS_TOKEN: { type: "secret_text", text: saved.ACCESS_TOKEN },
      INGEST_TOKEN: { type: "secret_text", text: saved.INGEST_TOKEN },
    });
    expect(new Set([saved.ACCESS_TOKEN, saved.INGEST_TOKEN, undefined]).size).toBe(3);
    if (process.platform !== "win32") expect(statSync(secretsFile).mode & 0o077).toBe(0);
    expect(workers.get("folio").modules).toEqual(expect.arrayContaining(["index.js", expect.stringMatching(/\.sql$/)]));
    expect(workers.get("folio").schedules).toHaveLength(1);

    // Nothing else is asked of the Worker, so no sample is loaded.
    expect(checked).toEqual(Array(2).fill("https://folio.team.workers.dev/health"));
    expect(output).toContain("claude mcp add --transport http folio https://folio.team.workers.dev/mcp");
    expect(output).not.toContain(saved.ACCESS_TOKEN);
  });

  it("uploads the PDF engine and the static files, and on the free plan asks for no queue or CPU limit", () => {
    const { workers, queues, files, manifest } = first.account;
    const { modules, moduleTypes, limits } = workers.get("folio");
    expect(moduleTypes[modules.findIndex((name) => name.endsWith(".wasm"))]).toBe("application/wasm");
    expect(Object.values(manifest).filter(({ hash }) => !files.has(hash))).toEqual([]);
    expect(files.get(manifest["/reader/reader.js"].hash)).toBe(readFileSync("dist/assets/reader/reader.js", "base64"));
    expect(Object.keys(manifest)).toContain("/reader/cmaps/UniGB-UCS2-H.bcmap");
    expect([queues, limits, first.finished.LOAD_QUEUE]).toEqual([[], undefined, undefined]);
  });

  it("keeps databases, settings and tokens from another computer, but for the token it is asked to change", async () => {
    const before = bindings("folio");
    // A request for loading that the free plan refuses leaves nothing that the next deployment trips on.
    await expect(run({ loading: true }, "desktop")).rejects.toThrow(/needs the Workers Paid plan/);
    await run({ generate: ["ACCESS_TOKEN"] }, "desktop");
    expect({ ...bindings("folio"), ACCESS_TOKEN: before.ACCESS_TOKEN }).toEqual(before);
    expect(bindings("folio").ACCESS_TOKEN.text).not.toBe(before.ACCESS_TOKEN.text);
  });

  it("shares nothing between staging and production, takes a custom domain, and sets up loading for good", async () => {
    const production = bindings("folio");
    cloudflare.account.isPaid = true;
    onTestFinished(() => void Object.assign(cloudflare.account, { isPaid: false }));
    await run({ env: "staging", domain: "staging.example.com", set: ["WATCHLIST=HK:99001"] }, "staging");
    const { ACCESS_TOKEN, INGEST_TOKEN } = bindings("folio-staging");
    expect(doctor).toHaveBeenLastCalledWith(
      { origin: "https://staging.example.com" },
      expect.objectContaining({ ACCESS_TOKEN: ACCESS_TOKEN.text, INGEST_TOKEN: INGEST_TOKEN.text }),
    );
    // Static files belong to their Worker, so that binding names nothing that could be shared.
    const { ASSETS: _, ...staging } = bindings("folio-staging");
    for (const binding of Object.values(staging)) expect(binding).not.toEqual(production[binding.name]);
    expect(bindings("folio")).toEqual(production);
    expect(cloudflare.account.domains).toMatchObject([[{ hostname: "staging.example.com" }]]);
    expect(output()).toContain("MCP URL: https://staging.example.com/mcp");

    // From another computer and with no option, and this time the Worker cannot be reached afterwards.
    doctor.mockResolvedValueOnce({ failures: 1, isHealthy: false });
    const later = run({ env: "staging", generate: ["LINK_SECRET"] }, "another");
    await expect(later).rejects.toThrow("The Worker is deployed, but it does not answer");
    expect(output()).toMatch(/Reusing queue folio-staging-loads[\s\S]*MCP URL: https:[\s\S]*New LINK_SECRET/);
    expect(bindings("folio-staging").LOAD_QUEUE).toMatchObject({ queue_name: "folio-staging-loads" });
    expect(cloudflare.account.workers.get("folio-staging").limits).toEqual({ cpu_ms: 300_000 });
    expect(cloudflare.account.queues.filter(({ queue_name }) => queue_name === "folio-staging-loads")).toMatchObject([
      { consumers: [{ script: "folio-staging", settings: { batch_size: 1, max_concurrency: 1 } }] },
    ]);
  });
});

it.each([
  [{ env: "My Stage" }, /cannot name a Worker/],
  [{ domain: "https://folio.example.com" }, /not a host name/],
  [{ set: ["CHART_TTL=3"] }, /unknown setting/],
  [{ set: ["CHART_TTL_DAYS=soon"] }, /CHART_TTL_DAYS must be a number/],
  [{ set: ["PUBLIC_ACCESS=yes"] }, /true or false/],
  [{ set: ["ACCESS_TOKEN=same", "INGEST_TOKEN=same"] }, /the same as/],
])("refuses %j before it creates anything", (options, message) => {
  expect(() => planDeployment(options)).toThrow(message);
});

it("does not announce a domain that the user declined to take over", () => {
  const targets = ["https://folio.team.workers.dev", 'Publishing to Custom Domain "folio.example.com" was skipped'];
  expect(() => requireDomain(targets, "folio.example.com")).toThrow(/folio.example.com was left as it was/);
});

it.each([
  [{}, false],
  [{ set: ["LOAD_ON_REQUEST="] }, false],
  [{ set: ["LOAD_ON_REQUEST=HK"] }, true],
])("%j asks for loading: %s", (options, loading) => {
  expect(planDeployment(options).loading).toBe(loading);
});

it("takes a domain that answers where workers.dev is blocked, and gives up when neither does", async () => {
  const [domain, workersDev] = ["https://folio.example.com", "https://folio.team.workers.dev"];
  const network = vi.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
    if (url.startsWith(domain)) return Response.json({ status: "ok" });
    throw new TypeError("fetch failed");
  });
  vi.useFakeTimers();
  onTestFinished(() => void (vi.useRealTimers() && network.mockRestore()));
  expect(await awaitAnswer([domain, workersDev])).toEqual([domain]);
  const waiting = awaitAnswer([workersDev]);
  await vi.advanceTimersByTimeAsync(130_000);
  expect(await waiting).toEqual([]);
});
