// Sets each sample's text as a PDF in scripts/samples. After changing a text, run `npx tsx scripts/dev/samples/main.ts`.
import { readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { typeset } from "./typeset.ts";

const TEXTS = join(PACKAGE_ROOT, "scripts/dev/samples");

for (const name of (await readdir(TEXTS)).filter((file) => file.endsWith(".txt"))) {
  const pdf = await typeset(await readFile(join(TEXTS, name), "utf8"));
  await writeFile(join(PACKAGE_ROOT, "scripts/samples", `${basename(name, ".txt")}.pdf`), pdf);
}
