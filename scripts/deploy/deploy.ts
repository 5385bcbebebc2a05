import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { clientSnippets } from "../../src/http/home/client-snippets.ts";
import type { Settings } from "../../src/settings.ts";
import { workerBundle } from "../server/built.ts";
import { BUNDLE_FOLDER, deploymentConfig } from "./config.ts";
import { awaitHealth } from "./health.ts";
import type { Plan } from "./plan.ts";
import { ensureResources, nameResources, type Resources } from "./resources.ts";
import { keepSecrets, PENDING_SECRETS, SAVED_SECRETS, stageSecrets } from "./secrets.ts";
import { domainOrigin, workersDevOrigin } from "./targets.ts";
import { Wrangler } from "./wrangler.ts";

const DEPLOY = ["deploy", "--secrets-file", PENDING_SECRETS];

function writeConfig(folder: string, plan: Plan, resources: Resources): void {
  writeFileSync(join(folder, "wrangler.toml"), stringify(deploymentConfig(plan.worker, resources, plan)));
}

/** Gives wrangler a folder of its own to work in, so that it writes nothing inside the package. */
function prepareFolder(folder: string, plan: Plan): Wrangler {
  const bundle = workerBundle();
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  rmSync(join(folder, BUNDLE_FOLDER), { recursive: true, force: true });
  cpSync(bundle, join(folder, BUNDLE_FOLDER), { recursive: true });
  writeConfig(folder, plan, nameResources(plan.worker, plan.databaseCount));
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
    `\nFolio is running.\nMCP URL: ${origin}/mcp`,
    [...secrets, `Secrets set from this computer are in ${join(folder, SAVED_SECRETS)}`].join("\n"),
    ...clientSnippets(`${origin}/mcp`, true).map(
      ({ client, instruction, code }) => `${client}. ${instruction}\n${code}`,
    ),
    `To load reports:\nINGEST_TOKEN=... folio ingest report.pdf --url ${origin}`,
  ].join("\n\n");
}

/** Creates or reuses what the Worker needs, deploys it and checks it. `folder` keeps its configuration and secrets. */
export async function deploy(plan: Plan, folder: string): Promise<void> {
  const wrangler = prepareFolder(folder, plan);
  writeConfig(folder, plan, await ensureResources(wrangler, plan.worker, plan.databaseCount));

  const deployed = await wrangler.jsonUnless<{ name: string }[]>(/Worker ".*" not found/, "secret", "list");
  const staged = stageSecrets(folder, plan.secrets, deployed?.map(({ name }) => name) ?? []);
  const targets = await upload(wrangler, folder);
  const origin = workersDevOrigin(targets);
  keepSecrets(folder);

  await awaitHealth(origin);
  console.log(describeOutcome(plan.domain ? domainOrigin(targets, plan.domain) : origin, folder, staged));
  if (plan.domain) console.log(`\nA new domain can take some minutes to answer. ${origin} answers now.`);
}

/** Says what `deploy` would do and has wrangler check the upload. It needs no account and leaves nothing behind. */
export async function dryRun(plan: Plan): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "folio-deploy-"));
  try {
    const wrangler = prepareFolder(folder, plan);
    const { databases, bucket, namespace } = nameResources(plan.worker, plan.databaseCount);
    const steps = [
      ...databases.map(({ database_name }) => `create or reuse D1 database ${database_name}`),
      `create or reuse R2 bucket ${bucket}`,
      `create or reuse KV namespace ${namespace.title}, for OAuth`,
      "generate ACCESS_TOKEN and INGEST_TOKEN unless the Worker has them",
      ...Object.keys({ ...plan.vars, ...plan.secrets }).map((name) => `set ${name}`),
      `deploy the Worker ${plan.worker} to workers.dev${plan.domain ? ` and ${plan.domain}` : ""}`,
      "check /health, which applies the schema",
    ];
    console.log(`Dry run. A deployment would:\n${steps.map((step) => `  ${step}\n`).join("")}`);
    stageSecrets(folder, plan.secrets, []);
    await wrangler.runInTerminal([...DEPLOY, "--dry-run"]);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
