import { format } from "node:util";
import { vi } from "vitest";
import { runCommand } from "../../scripts/cli/program.ts";
import { Reader } from "../../scripts/ingest/readers/reader.ts";

let previous: Promise<unknown> = Promise.resolve();

const { run, stop } = Reader.prototype;
const warmReader = Object.assign(new Reader(), { run, stop });
let lastReading: Promise<unknown> = Promise.resolve();

/** A reader process takes a second to start and several to warm up, so every command here is lent the same one. */
function readWithWarmReader(task, timeoutMs) {
  lastReading = lastReading.then(() => warmReader.run(task, timeoutMs));
  return lastReading;
}

async function capture(args, env) {
  const output = { stdout: "", stderr: "", all: "" };
  const recorder = (stream) => (text) => {
    output[stream] += text;
    output.all += text;
    return true;
  };
  const [out, error] = [recorder("stdout"), recorder("stderr")];
  const spies = [
    vi.spyOn(Reader.prototype, "run").mockImplementation(readWithWarmReader),
    vi.spyOn(process.stdout, "write").mockImplementation(out),
    vi.spyOn(process.stderr, "write").mockImplementation(error),
    vi.spyOn(console, "log").mockImplementation((...values) => out(`${format(...values)}\n`)),
    vi.spyOn(console, "error").mockImplementation((...values) => error(`${format(...values)}\n`)),
  ];
  const realEnv = process.env;
  process.env = { ...realEnv, ...env };
  try {
    await runCommand(args);
    const texts = Object.entries(output).map(([stream, text]) => [stream, text.replace(/\n$/, "")]);
    return { exitCode: process.exitCode ?? 0, ...Object.fromEntries(texts) };
  } finally {
    process.exitCode = undefined;
    process.env = realEnv;
    for (const spy of spies) spy.mockRestore();
  }
}

/**
 * Runs a command line in this process, and gives its `exitCode`, `stdout`, `stderr` and `all`. Commands take turns,
 * since they share the environment. A test of signals, or of two commands at once, needs `folio` from server.ts.
 */
export function runFolio(args, { env = {} } = {}) {
  previous = previous.then(() => capture(args, env));
  return previous;
}
