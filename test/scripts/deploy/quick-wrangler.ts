import { randomUUID } from "node:crypto";
import { vi } from "vitest";
import { Wrangler } from "../../../scripts/deploy/wrangler.ts";

/**
 * Wrangler takes over a second to start, and a deployment starts it a dozen times. Once the real one has run a listing
 * or creating command with success, which proves its flags and its output, repeats are answered from the stand-in's
 * account directly. `wrangler deploy` is always real.
 */
export function skipRepeatedLaunches(account) {
  const add = (rows, row) => rows.push(row);
  const shortcuts = {
    "d1 list": () => account.databases,
    "d1 create": ([, , name]) => add(account.databases, { name, uuid: randomUUID() }),
    "r2 bucket info": ([, , , name]) => account.buckets.find((bucket) => bucket.name === name),
    "r2 bucket create": ([, , , name]) => add(account.buckets, { name }),
    "queues info": ([, , name]) => account.queues.find(({ queue_name }) => queue_name === name),
    "kv namespace list": () => account.namespaces,
    "kv namespace create": ([, , , title]) => add(account.namespaces, { title, id: randomUUID() }),
  };
  /** Commands that have given a result. An empty list proves nothing of the form of its rows. */
  const proven = new Set();
  const launch = Wrangler.prototype.run;

  vi.spyOn(Wrangler.prototype, "run").mockImplementation(async function (args, options) {
    const command = Object.keys(shortcuts).find((name) => args.join(" ").startsWith(name));
    const answer = command && proven.has(command) && shortcuts[command](args);
    if (answer) return JSON.stringify(answer);
    // The output is not shown: on the terminal, wrangler's report would read like a real deployment.
    const output = await launch.call(this, args, { env: options?.env });
    if (!output.trim().endsWith("[]")) proven.add(command);
    return output;
  });
}
