import { quote, refuse } from "../../src/core/refusal.ts";
import { checkSettings, isSecret, readSetting, SETTING_NAMES, type Settings } from "../../src/settings.ts";
import { readWorkerConfig } from "../server/package.ts";
import { newSecret } from "./secrets.ts";

/** `folio-staging`. */
const WORKER_NAME = /^[a-z][a-z0-9-]{0,48}[a-z0-9]$/;
/** `folio.example.com`. */
const HOST_NAME = /^([a-z0-9-]+\.)+[a-z0-9-]{2,}$/i;

export interface DeployOptions {
  name?: string;
  env?: string;
  databases?: number;
  domain?: string;
  loading?: boolean;
  set?: string[];
  generate?: string[];
  dryRun?: boolean;
}

/** What to deploy, checked before anything is created. */
export interface Plan {
  worker: string;
  databaseCount: number;
  domain?: string;
  /** Whether this run asks for the server's own loading. A Worker that has it already keeps it. */
  loading: boolean;
  vars: Settings;
  secrets: Settings;
}

function workerName(name: string, env = "production"): string {
  const worker = env === "production" ? name : `${name}-${env}`;
  if (WORKER_NAME.test(worker)) return worker;
  return refuse(
    `${quote(worker)} cannot name a Worker.`,
    "Give --name and --env in lower-case letters, digits and dashes, at most 50 in all. Example: --env staging",
  );
}

function readAssignment(assignment: string): [string, string] {
  const [name = "", ...rest] = assignment.split("=");
  if (!SETTING_NAMES.some((known) => known === name)) {
    refuse(`--set names the unknown setting ${quote(name)}.`, `Use one of: ${SETTING_NAMES.join(", ")}.`);
  }
  const value = rest.length > 0 ? rest.join("=") : process.env[name];
  return [name, value ?? refuse(`--set ${name} has no value.`, `Write --set ${name}=VALUE, or export ${name}.`)];
}

export function planDeployment(options: DeployOptions): Plan {
  const { name, env, databases = 1, domain, loading = false, set = [], generate = [] } = options;
  if (domain !== undefined && !HOST_NAME.test(domain)) {
    refuse(`--domain ${quote(domain)} is not a host name.`, "Leave out the scheme: --domain folio.example.com");
  }
  const settings = [...set.map(readAssignment), ...generate.map((secret) => [secret, newSecret()])];
  const given: Settings = Object.fromEntries(settings);
  checkSettings(given);
  const needsLoading = readSetting(given, "LOAD_ON_REQUEST").length > 0 || readSetting(given, "WATCHLIST").length > 0;
  const config = readWorkerConfig();
  return {
    worker: workerName(name ?? config.name, env),
    databaseCount: Math.max(databases, config.d1_databases.length),
    domain: domain?.toLowerCase(),
    loading: loading || needsLoading,
    vars: Object.fromEntries(settings.filter(([setting = ""]) => !isSecret(setting))),
    secrets: Object.fromEntries(settings.filter(([setting = ""]) => isSecret(setting))),
  };
}
