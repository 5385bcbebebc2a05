import { join } from "node:path";
import { Command, Option } from "commander";
import { SECRET_NAMES } from "../../src/settings.ts";
import type { DeployOptions } from "../deploy/plan.ts";
import { homeDir } from "../server/local-store.ts";
import { databasesOption, examples } from "./options.ts";

export const deployCommand = new Command("deploy")
  .description("deploy Folio to your Cloudflare account; safe to run again")
  .option("--env <name>", "the environment, with its own Worker, data and tokens (default: production)")
  .option("--name <name>", "the Worker's name, which starts every resource's name (default: folio)")
  .option("--domain <host>", "also serve on this domain, whose zone is in the account")
  .addOption(databasesOption())
  .option("--loading", "let the server load reports itself; needs Workers Paid, and later deploys keep it")
  .option("--set <setting...>", "NAME=VALUE to change a setting, or NAME to take its value from the environment")
  .addOption(new Option("--generate <secret...>", "give a secret a new random value").choices(SECRET_NAMES))
  .option("--dry-run", "show the steps and check the upload, with no account")
  .addHelpText(
    "after",
    examples(
      "folio deploy --dry-run",
      "folio deploy --env staging",
      "folio deploy --domain folio.example.com --set CHART_TTL_DAYS=90",
      "folio deploy --loading --set LOAD_ON_REQUEST=CN-A,HK",
      "folio deploy --generate ACCESS_TOKEN",
    ),
  )
  .action(async (options: DeployOptions) => {
    const plan = (await import("../deploy/plan.ts")).planDeployment(options);
    const { deploy, dryRun } = await import("../deploy/deploy.ts");
    await (options.dryRun ? dryRun(plan) : deploy(plan, join(homeDir(), "deployments", plan.worker)));
  });
