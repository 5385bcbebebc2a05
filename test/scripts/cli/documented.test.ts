import { readdirSync, readFileSync } from "node:fs";
import { Command } from "commander";
import { describe, expect, it } from "vitest";
import { SETTING_NAMES } from "../../../src/settings.ts";
import { LIVE_ORIGINS } from "../../../src/sources/origins.ts";
import { runFolio } from "../../support/command.ts";

const modules = import.meta.glob(["../../../scripts/cli/*.ts", "!**/{main,program}.ts"], { eager: true });
const commands = Object.values(modules)
  .flatMap(Object.values)
  .filter((exported) => exported instanceof Command);
const pages = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => readFileSync(`docs/${name}`, "utf8"));
const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));

it("folio --help lists every command", async () => {
  const listed = (await runFolio(["--help"])).stdout.split("Commands:")[1].match(/(?<=^ {2})[a-z]+/gm);
  expect(listed.toSorted()).toEqual([...commands.map((command) => command.name()), "help"].toSorted());
});

describe.each(commands.map((command) => [command.name(), command]))("folio %s", (name, command) => {
  it("is in the manual with every flag", () => {
    const text = pages.filter((page) => new RegExp(`(folio|npm run) ${name}\\b`).test(page)).join();
    expect(text).not.toBe("");
    const flags = command.options.map(({ long }) => long);
    expect(flags.filter((flag) => !new RegExp(`${flag}(?![\\w-])`).test(text))).toEqual([]);
  });

  it("has an npm script, and examples in its help", async () => {
    expect(Object.values(scripts)).toContain(`node scripts/folio.mjs ${name}`);
    const { stdout: help } = await runFolio([name, "--help"]);
    expect(help).toMatch(new RegExp(`Examples:[\\s\\S]*folio ${name}`));
  });
});

it.each(SETTING_NAMES)("the setting %s is in the manual", (name) => {
  expect(readFileSync("docs/deploying.md", "utf8")).toMatch(new RegExp(`^\\| [^|]*\`${name}\``, "m"));
});

it("every setting that the Worker declares can be given to it", () => {
  expect(readFileSync("src/env.ts", "utf8").match(/\w+(?=\?: string)/g)).toBeNull();
  const ofSources = Object.keys(LIVE_ORIGINS).map((service) => `FOLIO_${service}_ORIGIN`);
  expect(SETTING_NAMES).toEqual(expect.arrayContaining(ofSources));
});
