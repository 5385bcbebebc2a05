import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../../src/settings.ts";

const REQUIRED = ["ACCESS_TOKEN", "INGEST_TOKEN"] as const;

export const SAVED_SECRETS = "secrets.json";
export const PENDING_SECRETS = "secrets-pending.json";

export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function read(path: string): Settings {
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

function write(path: string, secrets: Settings): void {
  writeFileSync(`${path}.draft`, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600 });
  renameSync(`${path}.draft`, path);
}

/**
 * Writes the secrets to upload: those asked for, those of a run that did not finish, and a new value for each token
 * that the Worker lacks. They reach the disk first because Cloudflare never shows a secret again.
 */
export function stageSecrets(folder: string, asked: Settings, deployed: string[]): Settings {
  const missing = REQUIRED.filter((name) => !deployed.includes(name)).map((name) => [name, newSecret()]);
  const staged = { ...Object.fromEntries(missing), ...read(join(folder, PENDING_SECRETS)), ...asked };
  write(join(folder, PENDING_SECRETS), staged);
  return staged;
}

/** Records that the staged secrets are live. */
export function keepSecrets(folder: string): void {
  const [saved, pending] = [join(folder, SAVED_SECRETS), join(folder, PENDING_SECRETS)];
  write(saved, { ...read(saved), ...read(pending) });
  rmSync(pending);
}
