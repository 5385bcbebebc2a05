import { once } from "node:events";
import { readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { expect, it, onTestFinished, vi } from "vitest";
import { LibraryClient } from "../../../scripts/library/client.ts";
import { resolveDataDir } from "../../../scripts/server/local-store.ts";
import { runFolio } from "../../support/command.ts";
import { folio } from "../../support/server.ts";
import { scratchFolder } from "./fixtures.ts";

const folder = scratchFolder();

async function listen(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

it("does nothing when npm kept a flag for itself", async () => {
  const requests = vi.fn((_, response) => response.end());
  const args = ["run", "remove", "US:KITEZ", "2024a4", "--dry-run", "--", "--url", await listen(requests)];
  const { exitCode, stderr } = await execa("npm", args, { reject: false });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining("npm run remove -- --dry-run")]);
  expect(requests).not.toHaveBeenCalled();
});

it("names a mistyped store, and does not create it", async () => {
  const data = join(folder, "mistyped");
  expect((await runFolio(["list", "--data", data])).stdout).toContain(`No report is loaded at ${data}`);
  const { exitCode, stderr } = await runFolio(["export", join(folder, "out.gz")], { env: { FOLIO_DATA: data } });
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining(`no store at ${data}`)]);
  expect(readdirSync(folder)).not.toContain("mistyped");
});

it("refuses a file as a store", () => {
  writeFileSync(join(folder, "library.gz"), "");
  expect(() => resolveDataDir(join(folder, "library.gz"))).toThrow(/is a file/);
});

it("says where a wrong address redirects to, and when it is not Folio", async () => {
  const other = await listen((_, response) => response.end("<h1>Welcome</h1>"));
  const moved = await listen((_, response) => response.writeHead(301, { location: `${other}/api/reports` }).end());
  await expect(new LibraryClient(moved).listReports()).rejects.toThrow(`redirects to ${other}`);
  await expect(new LibraryClient(other).listReports()).rejects.toThrow(/not as Folio does/);
});

// Windows has no signals that one process can send another and that it can handle.
it.skipIf(process.platform === "win32").each([
  ["SIGINT", 130],
  ["SIGTERM", 143],
])("leaves no file when an export is stopped with %s", async (signal, exitCode) => {
  const backups = join(folder, `${signal}/`);
  const run = folio(["export", backups, "--url", await listen(() => {})]);
  await vi.waitFor(() => expect(readdirSync(backups)).toHaveLength(1), { timeout: 60_000 });
  run.kill(signal);
  expect([(await run).exitCode, readdirSync(backups)]).toEqual([exitCode, []]);
});
