import { randomBytes } from "node:crypto";
import { existsSync, readFileSync, renameSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Settings } from "../../src/settings.ts";

const REQUIRED = ["ACCESS_TOKEN", "INGEST_TOKEN"] as const;

export const SAVED_SECRETS = "secrets.json";
export const PENDING_SECRETS = "secrets-pending.json";

/**
 * Marks a Worker that loads reports itself, so that a deployment from any computer keeps that. A secret lands together
 * with the upload, and listing secrets needs no right to Queues. The queue is no sign: it outlives a refused upload.
 */
export const LOADING_MARK = "FOLIO_LOADING";

export function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function read(path: string): Settings {
  const { [LOADING_MARK]: _, ...secrets } = JSON.parse(existsSync(path) ? readFileSync(path, "utf8") : "{}");
  return secrets;
}

function write(path: string, secrets: Settings): void {
  writeFileSync(`${path}.draft`, `${JSON.stringify(secrets, null, 2)}\n`, { mode: 0o600 });
  renameSync(`${path}.draft`, path);
}

/**
 * Writes the secrets to upload: those asked for, those of a run that did not finish, and a new value for each token
 * that the Worker lacks. They reach the disk first because Cloudflare never shows a secret again.
 */
export function stageSecrets(folder: string, asked: Settings, deployed: string[], isLoading: boolean): Settings {
  const missing = REQUIRED.filter((name) => !deployed.includes(name)).map((name) => [name, newSecret()]);
  const staged = { ...Object.fromEntries(missing), ...read(join(folder, PENDING_SECRETS)), ...asked };
  write(join(folder, PENDING_SECRETS), { ...staged, ...(isLoading && { [LOADING_MARK]: "true" }) });
  return staged;
}

/** Records that the staged secrets are live, and returns all that this computer has set. */
export function keepSecrets(folder: string): Settings {
  const [saved, pending] = [join(folder, SAVED_SECRETS), join(folder, PENDING_SECRETS)];
  write(saved, { ...read(saved), ...read(pending) });
  unlinkSync(pending);
  return read(saved);
}
