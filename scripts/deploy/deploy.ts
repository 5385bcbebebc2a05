import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { Refusal, refuse } from "../../src/core/refusal.ts";
import { clientSnippets } from "../../src/http/home/client-snippets.ts";
import { isSecret, SETTING_NAMES, type Settings } from "../../src/settings.ts";
import { doctor } from "../doctor/doctor.ts";
import { workerBundle } from "../server/built.ts";
import { BUNDLE_FOLDER, deploymentConfig } from "./config.ts";
import { awaitAnswer } from "./health.ts";
import type { Plan } from "./plan.ts";
import { ensureQueue, ensureResources, nameResources, queueName, type Resources } from "./resources.ts";
import { keepSecrets, LOADING_MARK, PENDING_SECRETS, SAVED_SECRETS, stageSecrets } from "./secrets.ts";
import { isDomainAttached, requireDomain, workersDevOrigin } from "./targets.ts";
import { Wrangler } from "./wrangler.ts";

const DEPLOY = ["deploy", "--secrets-file", PENDING_SECRETS];

function writeConfig(folder: string, plan: Plan, resources: Resources): void {
  writeFileSync(join(folder, "wrangler.toml"), stringify(deploymentConfig(plan.worker, resources, plan)));
}

/** Gives wrangler a folder of its own to work in, so that it writes nothing inside the package. */
async function prepareFolder(folder: string, plan: Plan): Promise<Wrangler> {
  const bundle = workerBundle();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await rm(join(folder, BUNDLE_FOLDER), { recursive: true, force: true });
  await cp(bundle, join(folder, BUNDLE_FOLDER), { recursive: true });
  const queue = plan.loading ? queueName(plan.worker) : undefined;
  writeConfig(folder, plan, { ...nameResources(plan.worker, plan.databaseCount), queue });
  return new Wrangler(folder);
}

/** Deploys, and returns where to, from wrangler's own record of the run. */
async function upload(wrangler: Wrangler, folder: string): Promise<string[]> {
  const record = join(folder, "wrangler-output.jsonl");
  writeFileSync(record, "");
  await wrangler.runInTerminal(DEPLOY, { WRANGLER_OUTPUT_FILE_PATH: record });
  const entries = readFileSync(record, "utf8").trim().split("\n");
  return entries.flatMap((entry) => JSON.parse(entry).targets ?? []);
}

function describeOutcome(origin: string, folder: string, staged: Settings): string {
  const secrets = Object.entries(staged).map(
    // Output that is not a terminal tends to end up in a log.
    ([name, value]) => `New ${name}${process.stdout.isTTY ? `: ${value}` : " is set."}`,
  );
  return [
    `\nFolio is deployed.\nMCP URL: ${origin}/mcp`,
    [...secrets, `Secrets set from this computer are in ${join(folder, SAVED_SECRETS)}`].join("\n"),
    ...clientSnippets(`${origin}/mcp`, true).map(
      ({ client, instruction, code }) => `${client}. ${instruction}\n${code}`,
    ),
    `To load reports:\nINGEST_TOKEN=... folio ingest report.pdf --url ${origin}`,
  ].join("\n\n");
}

/** Wrangler's own message has gone to the terminal, and does not say which of our options to drop. */
function withPlanAdvice(error: unknown): never {
  if (!(error instanceof Refusal)) throw error;
  const advice = {
    error: "The server's own loading needs the Workers Paid plan.",
    suggestion:
      "If the error above is about CPU limits, upgrade, or leave out --loading, LOAD_ON_REQUEST and WATCHLIST.",
  };
  throw new Refusal([...error.faults, advice]);
}

/**
 * Runs the doctor on the first address that answers. Only an unhealthy Worker fails the deployment: other findings may
 * be this computer's alone, such as a blocked source, or a saved token that has been changed from elsewhere.
 */
async function checkDeployment(origins: [string, ...string[]], settings: Settings): Promise<void> {
  console.log("\nWaiting for the Worker to answer, and checking it...");
  const [preferred] = origins;
  const [origin = preferred] = await awaitAnswer(origins);
  if (origin !== preferred)
    console.log(`${preferred} does not answer yet. Check it later: folio doctor --url ${preferred}`);
  const ofThisComputer = SETTING_NAMES.filter((name) => !isSecret(name)).map((name) => [name, process.env[name]]);
  const { isHealthy } = await doctor({ origin }, { ...Object.fromEntries(ofThisComputer), ...settings });
  if (!isHealthy) {
    refuse(
      "The Worker is deployed, but it does not answer as it should.",
      `Mend that, and run: folio doctor --url ${origin}`,
    );
  }
}

/** Creates or reuses what the Worker needs, deploys it and checks it. `folder` keeps its configuration and secrets. */
export async function deploy(plan: Plan, folder: string): Promise<void> {
  const wrangler = await prepareFolder(folder, plan);
  const resources = await ensureResources(wrangler, plan.worker, plan.databaseCount);
  writeConfig(folder, plan, resources);
  const listed = await wrangler.jsonUnless<{ name: string }[]>(/Worker ".*" not found/, "secret", "list");
  const deployedSecrets = listed?.map(({ name }) => name) ?? [];
  const wasLoading = deployedSecrets.includes(LOADING_MARK);
  const isLoading = plan.loading || wasLoading;
  if (isLoading) writeConfig(folder, plan, { ...resources, queue: await ensureQueue(wrangler, plan.worker) });

  const staged = stageSecrets(folder, plan.secrets, deployedSecrets, isLoading);
  const targets = await upload(wrangler, folder).catch(isLoading && !wasLoading ? withPlanAdvice : undefined);
  const workersDev = workersDevOrigin(targets);
  const secrets = keepSecrets(folder);

  // Printed before anything else can fail, since some networks cannot reach the Worker at all.
  const hasDomain = plan.domain !== undefined && isDomainAttached(targets, plan.domain);
  const origin = hasDomain ? `https://${plan.domain}` : workersDev;
  console.log(describeOutcome(origin, folder, staged));
  if (plan.domain) requireDomain(targets, plan.domain);
  await checkDeployment(hasDomain ? [origin, workersDev] : [origin], { ...plan.vars, ...secrets });
}

/** Says what `deploy` would do and has wrangler check the upload. It needs no account and leaves nothing behind. */
export async function dryRun(plan: Plan): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "folio-deploy-"));
  try {
    const wrangler = await prepareFolder(folder, plan);
    const { databases, bucket, namespace } = nameResources(plan.worker, plan.databaseCount);
    const steps = [
      ...databases.map(({ database_name }) => `create or reuse D1 database ${database_name}`),
      `create or reuse R2 bucket ${bucket}`,
      `create or reuse KV namespace ${namespace.title}, for OAuth`,
      ...(plan.loading ? [`create or reuse queue ${queueName(plan.worker)}, and raise the CPU limit`] : []),
      "generate ACCESS_TOKEN and INGEST_TOKEN unless the Worker has them",
      ...Object.keys({ ...plan.vars, ...plan.secrets }).map((name) => `set ${name}`),
      `deploy the Worker ${plan.worker} to workers.dev${plan.domain ? ` and ${plan.domain}` : ""}`,
      "wait for /health, which applies the schema, and run `folio doctor`",
    ];
    console.log(`Dry run. A deployment would:\n${steps.map((step) => `  ${step}\n`).join("")}`);
    stageSecrets(folder, plan.secrets, [], plan.loading);
    await wrangler.runInTerminal([...DEPLOY, "--dry-run"]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
