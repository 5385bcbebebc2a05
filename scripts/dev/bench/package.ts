import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { unzipSync } from "fflate";
import { PACKAGE_ROOT } from "../../server/package.ts";
import { report } from "../shared/measure.ts";
import {
  check,
  expectChart,
  expectCitedCell,
  expectSearch,
  type Place,
  revenueLink,
  whileServing,
} from "./stress/first-use.ts";
import { withFolder } from "./stress/scratch.ts";

const FORMAT_1 = join(PACKAGE_ROOT, "test/fixtures/format-1");

/** How npm reaches its registry. An install from git needs that once more, to build on first use. */
const REGISTRY_SETTING = /^(npm_config_(registry|userconfig|cache)|(https?|no)_proxy|node_extra_ca_certs)$/i;

/** Every file and folder under `root`, with the time of its last change. */
function snapshot(root: string): Set<string> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  return new Set(paths.map((path) => `${path} ${statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs}`));
}

/** An empty working folder for a user who has no settings and no store yet. */
function newUser(folder: string, hasRegistry: boolean): Place {
  const cwd = join(folder, "elsewhere");
  mkdirSync(cwd, { recursive: true });
  const home = join(folder, "home");
  const registry = hasRegistry ? Object.entries(process.env).filter(([name]) => REGISTRY_SETTING.test(name)) : [];
  const env = { ...Object.fromEntries(registry), PATH: process.env.PATH, HOME: home, USERPROFILE: home };
  return { cwd, env, extendEnv: false };
}

/** `folio` is the command line that starts Folio. */
async function tryFirstUse(
  source: string,
  folio: string[],
  user: Place,
  folder: string,
  serve = [...folio, "serve"],
): Promise<void> {
  await whileServing([...serve, "--port", "0"], user, async (served) => {
    await check(`${source}, a search of the samples`, () => expectSearch(served, "SAMPLE", "gross profit"));
    await check(`${source}, the chart in a browser`, () => expectChart(served.link));
    await check(`${source}, a PDF loaded and its cited cell lit`, () => expectCitedCell(served, folio, user, folder));
  });
}

/** Serves the store that the release of format 1 wrote. */
async function tryEarlierStore(source: string, folio: string[], user: Place, folder: string): Promise<void> {
  const store = join(folder, "earlier-store");
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(FORMAT_1, "one-database.zip"))))) {
    mkdirSync(dirname(join(store, path)), { recursive: true });
    writeFileSync(join(store, path), bytes);
  }
  const { chart } = JSON.parse(readFileSync(join(FORMAT_1, "answers.json"), "utf8"));
  const what = `${source}, on a store of format 1`;
  await whileServing([...folio, "serve", "--port", "0", "--data", store], user, async (served) => {
    await check(`${what}, its chart link`, () => expectChart(served.origin + chart.path));
    await check(`${what}, the page of one of its figures`, async () => {
      const page = await (await fetch(await revenueLink(served, "SAMPLE"))).text();
      if (!page.includes("1,046,820")) throw new Error("The page does not show the figure.");
    });
    await check(`${what}, a PDF loaded and its cited cell lit`, () =>
      expectCitedCell(served, folio, user, folder, ["--data", store]),
    );
  });
}

async function tryInstalled(source: string, args: string[], folder: string): Promise<void> {
  const user = newUser(folder, source.startsWith("Git"));
  const prefix = join(folder, "installed");
  const folio = join(prefix, args.includes("--global") ? "bin/folio" : "node_modules/.bin/folio");
  await execa("npm", ["install", "--prefix", prefix, "--no-audit", "--no-fund", ...args], { cwd: folder });
  const installed = snapshot(prefix);
  report(`${source}, installed size`, `${(await execa("du", ["-sm", prefix])).stdout.split("\t")[0]} MB`);

  await tryFirstUse(source, [folio], user, folder);
  if (!source.startsWith("Git")) await tryEarlierStore(source, [folio], user, folder);
  await check(`${source}, folio deploy --dry-run`, () => execa(folio, ["deploy", "--dry-run"], user));
  const changed = [...snapshot(prefix)].filter((entry) => !installed.has(entry));
  const figure = [changed.length, ...changed.slice(0, 5)].join(", ");
  report(`${source}, files written inside the installation`, figure, { text: "none", met: changed.length === 0 });
}

/** In production mode, where npm would leave out the development packages. */
async function tryClone(cwd: string, folder: string): Promise<void> {
  await execa("git", ["clone", "--quiet", PACKAGE_ROOT, cwd]);
  const { env } = newUser(folder, true);
  const user = { cwd, env: { ...env, NODE_ENV: "production" }, extendEnv: false };
  const folio = [process.execPath, "scripts/folio.mjs"];
  await tryFirstUse("Fresh clone", folio, user, folder, ["npm", "start", "--"]);
  await tryEarlierStore("Fresh clone", folio, user, folder);
  const { stdout: changed } = await execa("git", ["status", "--porcelain"], { cwd });
  report("Fresh clone, changes that git sees", changed || "none", { text: "none", met: changed === "" });
}

/** The last commit, as a newcomer gets it: cloned, packed and installed from git. It needs the npm registry. */
export function run(): Promise<void> {
  return withFolder(async (folder) => {
    const clone = join(folder, "clone");
    await tryClone(clone, folder);
    await execa("npm", ["pack", "--pack-destination", folder], { cwd: clone });
    const tarball = join(folder, readdirSync(folder).find((name) => name.endsWith(".tgz")) ?? "");
    report("Tarball", `${(statSync(tarball).size / 1e6).toFixed(1)} MB`);
    await tryInstalled("Tarball, in a project", [tarball], join(folder, "from-tarball"));
    await tryInstalled("Git URL, global", ["--global", `git+${pathToFileURL(clone)}`], join(folder, "from-git"));
  });
}
