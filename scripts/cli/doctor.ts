import { Command } from "commander";
import { parseOrigin, type Target } from "../server/connect.ts";
import { resolveDataDir } from "../server/local-store.ts";
import { readSettings } from "../server/settings.ts";
import { dataOption, examples, urlOption } from "./options.ts";

async function run({ url, data }: Target): Promise<void> {
  const target = url === undefined ? { dataDir: resolveDataDir(data) } : { origin: parseOrigin(url) };
  const { doctor } = await import("../doctor/doctor.ts");
  const { failures } = await doctor(target, readSettings());
  if (failures > 0) process.exitCode = 1;
}

export const doctorCommand = new Command("doctor")
  .description("check a server, its tokens and sign-in, the proxy and the sources, and say how to mend each fault")
  .addOption(urlOption())
  .addOption(dataOption())
  .addHelpText("after", "\nIt sends one small request each to the SEC, cninfo and HKEXnews.")
  .addHelpText(
    "after",
    examples("folio doctor", "ACCESS_TOKEN=... INGEST_TOKEN=... folio doctor --url https://folio.example.com"),
  )
  .action(run);
