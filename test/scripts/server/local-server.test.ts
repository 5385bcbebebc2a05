import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, get, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { Miniflare } from "miniflare";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { borrowLocalServer, type LocalServer, startLocalServer } from "../../../scripts/server/local-server.ts";
import { callTool, connectMcp } from "../../../scripts/server/mcp-client.ts";
import { folio } from "../../support/server.ts";
import { fictionalReport, scratchFolder } from "../cli/fixtures.ts";

const folder = scratchFolder();
/** Windows ends a process at any signal, and has neither `ps` nor `pgrep`. */
const isWindows = process.platform === "win32";

function answers(origin) {
  return fetch(`${origin}/health`).then(
    (response) => response.ok,
    () => false,
  );
}

function expectGone(origin) {
  return vi.waitFor(async () => expect(await answers(origin)).toBe(false), { timeout: 20_000 });
}

/** Runs `folio serve` until it has printed all that it prints at the start. */
async function serve(args, env = {}) {
  const run = folio(["serve", "--port", "0", ...args], { env });
  onTestFinished(async () => void (run.kill() && (await run)));
  let output = "";
  run.all.on("data", (chunk) => {
    output += chunk;
  });
  await vi.waitFor(() => expect(output).toContain("Store:"), { timeout: 100_000 });
  return { run, origin: /(http\S+)\/mcp/.exec(output)[1], output: () => output };
}

describe("folio serve", () => {
  it("starts with the samples and a cited chart, and does not bring back a sample that was removed", async () => {
    const data = join(folder, "first");
    const first = await serve(["--data", data], { ACCESS_TOKEN: "reader" });
    const library = new LibraryClient(first.origin);
    const samples = await library.listReports();
    expect(samples).toHaveLength(23);
    expect(await (await fetch(/http\S+\.html/.exec(first.output())[0])).text()).toContain("Example Robotics");

    for (const sample of samples) await library.removeReport(sample);
    first.run.kill("SIGINT");
    const { exitCode } = await first.run;
    if (!isWindows) expect([exitCode, await answers(first.origin)]).toEqual([0, false]);
    await expectGone(first.origin);

    const second = await serve(["--data", data]);
    expect(await new LibraryClient(second.origin).listReports()).toEqual([]);
    expect((await fetch(/http\S+\.html/.exec(second.output())[0])).status).toBe(200);
  });

  it("passes its settings to the Worker, shows its log, and leaves nothing behind when killed", async () => {
    const data = join(folder, "killed");
    const { run, origin, output } = await serve(["--data", data, "--no-samples"], { INGEST_TOKEN: "loader" });
    expect((await fetch(`${origin}/api/reports`)).status).toBe(401);
    expect(await new LibraryClient(origin, "loader").listReports()).toEqual([]);
    await vi.waitFor(() => expect(output()).toContain('"status":401'), { timeout: 20_000 });
    run.kill("SIGKILL");
    await expectGone(origin);
    expect((await folio(["list", "--data", data])).exitCode).toBe(0);
  });

  it("starts while a lockout from before the restart still holds", async () => {
    const [dataDir, vars] = [join(folder, "locked"), { ACCESS_TOKEN: "reader" }];
    const earlier = await startLocalServer({ dataDir, vars });
    const guess = () => fetch(`${earlier.origin}/mcp`, { headers: { authorization: "Bearer wrong" } });
    expect((await Promise.all(Array.from({ length: 45 }, guess))).map(({ status }) => status)).toContain(429);
    await earlier.stop();
    writeFileSync(join(dataDir, "samples.txt"), "settled");
    const { origin, output } = await serve(["--data", dataDir], vars);
    expect(output()).toMatch(/A chart: +none this time.*Too many wrong tokens/);
    expect(await answers(origin)).toBe(true);
  });

  it("refuses a bad setting before it starts", async () => {
    const { exitCode, stderr } = await folio(["serve"], { env: { CHART_TTL_DAYS: "soon" } });
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining("CHART_TTL_DAYS must be a number")]);
  });
});

describe("a running server", () => {
  let server: LocalServer;
  beforeAll(async () => {
    const vars = { ACCESS_TOKEN: "reader", INGEST_TOKEN: "loader" };
    server = await startLocalServer({ dataDir: join(folder, "running"), vars });
    return server.stop;
  });

  it.concurrent("keeps an idle connection open past workerd's five seconds, so that no call meets a closing one", async () => {
    const agent = new Agent({ keepAlive: true });
    const reusesConnection = async () => {
      const sent = get(`${server.origin}/health`, { agent });
      await text((await once(sent, "response"))[0]);
      return sent.reusedSocket;
    };
    await reusesConnection();
    await sleep(6000);
    expect(await reusesConnection()).toBe(true);
  });

  it.concurrent("refuses an oversized body before it has all been sent", async () => {
    const headers = { authorization: "Bearer reader", "content-length": 20_000_000 };
    const sent = request(`${server.origin}/mcp`, { method: "POST", headers });
    sent.write('{"jsonrpc":"2.0","id":7,"params":{'.padEnd(100_000));
    const reply = JSON.parse(await text((await once(sent, "response"))[0]));
    sent.destroy();
    expect(reply).toMatchObject({ id: 7, result: { isError: true } });
  });

  it.concurrent("tells a client that is still sending why its call is refused, and takes its next call", async () => {
    const mcp = await connectMcp(server.origin, "reader");
    for (let round = 0; round < 3; round++) {
      await expect(callTool(mcp, "createBarChart", { title: "x".repeat(40e6) })).rejects.toThrow("limit of 5 MB");
    }
    // The SDK writes the id last. Short of that size it is still found, and so the model is told.
    const result = await mcp.callTool({ name: "createBarChart", arguments: { title: "x".repeat(12e6) } });
    expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("limit of 5 MB") }] });
    expect((await mcp.listTools()).tools).not.toEqual([]);
    await mcp.close();
  });

  it.concurrent("locks out a guesser who claims a new address each time", async () => {
    const guess = async (_, index) => {
      const headers = { authorization: "Bearer wrong", "cf-connecting-ip": `198.51.100.${index}` };
      return (await fetch(`${server.origin}/api/reports`, { headers })).status;
    };
    expect(await Promise.all(Array.from({ length: 45 }, guess))).toContain(429);
  });

  it.concurrent("is the store's only one, and its port is named as in use", async () => {
    await expect(startLocalServer({ dataDir: join(folder, "running/../running") })).rejects.toThrow(server.origin);
    const port = Number(new URL(server.origin).port);
    await expect(startLocalServer({ dataDir: join(folder, "two"), port })).rejects.toThrow(`Port ${port} is in use`);
  });
});

it("runs the daily clean-up when it starts", async () => {
  const options = { dataDir: join(folder, "expiring"), vars: { CHART_TTL_DAYS: "0.00000001" } };
  const first = await startLocalServer(options);
  const mcp = await connectMcp(first.origin);
  const [link] = await callTool(mcp, "createBarChart", { categories: ["Kites"], series_data: [[1]] });
  await mcp.close().then(first.stop);

  const second = await startLocalServer(options);
  onTestFinished(second.stop);
  // An expired chart answers 410 until it is deleted.
  const status = async () => (await fetch(link.replace(first.origin, second.origin))).status;
  await expect.poll(status, { timeout: 10_000 }).toBe(404);
});

describe("a store", () => {
  it("of a newer format stops the command with the reason", async () => {
    const dataDir = join(folder, "newer");
    await (await startLocalServer({ dataDir })).stop();
    const databases = new Miniflare({
      script: "export default {}",
      modules: true,
      cf: false,
      defaultPersistRoot: join(dataDir, "v3"),
      d1Databases: { DB: "folio-local" },
    });
    await (await databases.getD1Database("DB")).exec("UPDATE store_format SET version = 99");
    await databases.dispose();
    const { exitCode, stderr } = await folio(["serve", "--port", "0", "--data", dataDir]);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/format version 99.*Upgrade Folio/)]);
  });

  it("is shared by commands that start together, until the last one is done", async () => {
    const dataDir = join(folder, "shared");
    const [first, second] = await Promise.all([borrowLocalServer({ dataDir }), borrowLocalServer({ dataDir })]);
    expect(second.origin).toBe(first.origin);
    first.release();
    expect((await folio(["list", "--data", dataDir])).exitCode).toBe(0);
    expect(await answers(second.origin)).toBe(true);
    second.release();
    await expectGone(second.origin);
  });

  it.skipIf(isWindows).each(["host", "workerd"])(
    "keeps its databases and frees its port when its %s is killed",
    async (victim) => {
      const dataDir = join(folder, victim);
      const server = await startLocalServer({ dataDir, databases: 2 });
      const reports = ["2023a4", "2024a4"].map((type) => fictionalReport(`US:KITEZ ${type}`, ["Kite ".repeat(20_000)]));
      for (const report of reports) await new LibraryClient(server.origin).putDocument(report);

      const workerd = Number((await execa("pgrep", ["-P", String(server.pid), "workerd"])).stdout);
      process.kill(victim === "host" ? server.pid : workerd, "SIGKILL");
      await server.ended;
      // An ended process that nobody has collected yet is in state Z.
      const state = async () => (await execa("ps", ["-o", "stat=", "-p", String(workerd)], { reject: false })).stdout;
      await expect.poll(state, { timeout: 10_000 }).toMatch(/^(Z.*)?$/);

      const again = await startLocalServer({ dataDir, port: Number(new URL(server.origin).port) });
      onTestFinished(again.stop);
      const library = new LibraryClient(again.origin);
      expect((await library.listReports()).map(({ database }) => database)).toContain("DB_2");
      for (const report of reports) expect(await library.getReport(report.header)).toEqual(report);
    },
  );
});
