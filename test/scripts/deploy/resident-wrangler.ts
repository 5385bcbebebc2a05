import { fork } from "node:child_process";
import { once } from "node:events";
import { execaNode } from "execa";
import { vi } from "vitest";
import { QUIET_WRANGLER, WRANGLER } from "../../../scripts/server/package.ts";

const execa = await vi.importActual("execa");

/**
 * Wrangler takes two seconds to start, and a deployment starts it a dozen times. This sends every launch to one process
 * that has the real wrangler loaded. The test file must mock `execa`. Returns a function that ends the process.
 */
export function keepWranglerLoaded() {
  const host = fork(new URL("wrangler-host.mjs", import.meta.url), {
    env: { ...process.env, ...QUIET_WRANGLER, FORCE_COLOR: "0" },
    execArgv: [],
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const run = async (args, { cwd, env }) => {
    host.send({ args, cwd, env: { ...process.env, ...env } });
    const [result] = await once(host, "message");
    return result;
  };
  const launch = vi
    .mocked(execaNode)
    .mockImplementation((script, ...rest) => (script === WRANGLER ? run(...rest) : execa.execaNode(script, ...rest)));
  return () => {
    launch.mockReset();
    host.disconnect();
  };
}
