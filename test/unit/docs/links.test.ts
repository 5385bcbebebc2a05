import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

const READMES = ["README.md", "README.zh-CN.md"];
const manual = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const proseOf = (path) => readFileSync(path, "utf8").replace(/^```[\s\S]*?^```/gm, "");
const linksOf = (path) => proseOf(path).match(/(?<=\]\()(?!https?:)[^)\s]+(?=\))/g) ?? [];

/** GitHub's anchor for a heading: "Ids, periods and editions" is `ids-periods-and-editions`. */
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");

function resolves(link, from) {
  const [file, anchor] = link.split("#");
  const target = file ? join(dirname(from), file) : from;
  if (!existsSync(target)) return false;
  return !anchor || (proseOf(target).match(/(?<=^#+ ).+/gm) ?? []).map(anchorOf).includes(anchor);
}

it.each([...READMES, ...manual])("every relative link and anchor in %s resolves", (path) => {
  expect(linksOf(path).filter((link) => !resolves(link, path))).toEqual([]);
});

it.each(READMES)("%s links to every page of the manual", (path) => {
  expect(linksOf(path)).toEqual(expect.arrayContaining(manual));
});
