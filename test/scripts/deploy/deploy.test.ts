import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { deploy } from "../../../scripts/deploy/deploy.ts";
import { planDeployment } from "../../../scripts/deploy/plan.ts";
import { domainOrigin } from "../../../scripts/deploy/targets.ts";
import { folio } from "../../support/server.ts";
import { startCloudflareStandIn } from "./cloudflare-stand-in.ts";
import { skipRepeatedLaunches } from "./quick-wrangler.ts";

// The real wrangler runs, so a flag or an output format that it lacks fails here.
describe("deploying to a stand-in for Cloudflare", { timeout: 300_000 }, () => {
  const home = mkdtempSync(join(tmpdir(), "folio-deploy-test-"));
  const health = vi.fn(async () => Response.json({ status: "ok" }));
  let cloudflare: Awaited<ReturnType<typeof startCloudflareStandIn>>;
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
    skipRepeatedLaunches(cloudflare.account);

    cloudflare.account.failing = /schedules/;
    const options = { databases: 2, set: ["CHART_TTL_DAYS=30"] };
    const failure = await run(options).catch((error) => error);
    const uploaded = bindings("folio");

    cloudflare.account.failing = undefined;
    health.mockResolvedValueOnce(new Response("Not there yet", { status: 404 }));
    await run(options);
    const account = structuredClone(cloudflare.account);
    const checked = health.mock.calls.map(([url]) => url);
    first = { failure, uploaded, finished: bindings("folio"), account, checked, output: output() };
  }, 300_000);
  afterEach(() => expect(cloudflare.unexpected).toEqual([]));
  afterAll(() => {
    cloudflare.stop();
    rmSync(home, { recursive: true });
  });

  it("rehearses with no account and no request", async () => {
    cloudflare.account.failing = /./;
    onTestFinished(() => void Object.assign(cloudflare.account, { failing: undefined }));
    const env = { CLOUDFLARE_API_TOKEN: "", CLOUDFLARE_ACCOUNT_ID: "" };
    const { exitCode, all } = await folio(["deploy", "--dry-run", "--env", "staging", "--databases", "2"], { env });
    expect(all).toMatch(/D1 database folio-staging-db-2[\s\S]*env\.DB_2/);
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
    expect(statSync(secretsFile).mode & 0o077).toBe(0);
    expect(workers.get("folio").modules).toEqual(expect.arrayContaining(["index.js", expect.stringMatching(/\.sql$/)]));
    expect(workers.get("folio").schedules).toHaveLength(1);

    // Nothing else is asked of the Worker, so no sample is loaded.
    expect(checked).toEqual(Array(2).fill("https://folio.team.workers.dev/health"));
    expect(output).toContain("claude mcp add --transport http folio https://folio.team.workers.dev/mcp");
    expect(output).not.toContain(saved.ACCESS_TOKEN);
  });

  it("keeps databases, settings and tokens from another computer, but for the token it is asked to change", async () => {
    const before = bindings("folio");
    await run({ generate: ["ACCESS_TOKEN"] }, "desktop");
    expect({ ...bindings("folio"), ACCESS_TOKEN: before.ACCESS_TOKEN }).toEqual(before);
    expect(bindings("folio").ACCESS_TOKEN.text).not.toBe(before.ACCESS_TOKEN.text);
  });

  it("shares nothing between staging and production, and takes a custom domain", async () => {
    const production = bindings("folio");
    await run({ env: "staging", domain: "staging.example.com" }, "staging");
    // Static files belong to their Worker, so that binding names nothing that could be shared.
    const { ASSETS: _, ...staging } = bindings("folio-staging");
    for (const binding of Object.values(staging)) expect(binding).not.toEqual(production[binding.name]);
    expect(bindings("folio")).toEqual(production);
    expect(cloudflare.account.domains).toMatchObject([[{ hostname: "staging.example.com" }]]);
    expect(output()).toContain("MCP URL: https://staging.example.com/mcp");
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
  expect(() => domainOrigin(targets, "folio.example.com")).toThrow(/folio.example.com was left as it was/);
});
