import { quote, refuse } from "../../src/core/refusal.ts";
import { checkSettings, isSecret, SETTING_NAMES, type Settings } from "../../src/settings.ts";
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
  set?: string[];
  generate?: string[];
  dryRun?: boolean;
}

/** What to deploy, checked before anything is created. */
export interface Plan {
  worker: string;
  databaseCount: number;
  domain?: string;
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

export function planDeployment({ name, env, databases = 1, domain, set = [], generate = [] }: DeployOptions): Plan {
  if (domain !== undefined && !HOST_NAME.test(domain)) {
    refuse(`--domain ${quote(domain)} is not a host name.`, "Leave out the scheme: --domain folio.example.com");
  }
  const settings = [...set.map(readAssignment), ...generate.map((secret) => [secret, newSecret()])];
  checkSettings(Object.fromEntries(settings));
  const config = readWorkerConfig();
  return {
    worker: workerName(name ?? config.name, env),
    databaseCount: Math.max(databases, config.d1_databases.length),
    domain: domain?.toLowerCase(),
    vars: Object.fromEntries(settings.filter(([setting = ""]) => !isSecret(setting))),
    secrets: Object.fromEntries(settings.filter(([setting = ""]) => isSecret(setting))),
  };
}
