import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { hasChinese } from "../../../src/core/fold.ts";
import { GLOSSARY_VERSION } from "../../../src/core/versions.ts";
import { cutFragment } from "../../../src/search/fragment/cut-fragment.ts";
import { STATEMENT_NAMES } from "../../../src/search/glossary/statement-names.ts";
import { TERMS } from "../../../src/search/glossary/terms.ts";
import { decodePostings, encodePostings } from "../../../src/search/index/postings.ts";
import { readKeyword } from "../../../src/search/keyword.ts";
import { isContentsPage, readLines } from "../../../src/search/text/lines.ts";
import { termsOf } from "../../../src/search/text/terms.ts";

const seeded = { seed: 1, numRuns: 300 };

it.each([
  ["Inventories", "inventory"],
  ["unutilised", "unutilized"],
  ["non-performing", "Nonperforming"],
  ["ﬁnancial", "ＦＩＮＡＮＣＩＡＬ"],
  ["Nestlé’s", "nestle"],
  ["1,577", "1577"],
  ["plant & equipment", "plant and equipment"],
  ["應收帳款", "应 收\n账款"],
  ["⻓期借款⼊", "长期借款入"],
])("folds %s and %s to the same terms", (a, b) => {
  expect(termsOf(a)).toEqual(termsOf(b));
});

it("makes terms that are safe in an FTS5 phrase and a JSON path, from any text", () => {
  const isSafe = (term) => /^[\p{L}\p{M}\p{N}._]+$/u.test(term);
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 200 }), (text) => termsOf(text).every(isSafe)),
    seeded,
  );
});

it("stores any postings as text that JSON leaves alone, and reads them back", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 0, max: 2 ** 40 })), (numbers) => {
      const postings = numbers.toSorted((a, b) => a - b);
      const text = encodePostings(postings);
      expect(JSON.stringify(text)).toBe(`"${text}"`);
      expect(decodePostings(text)).toEqual(postings);
    }),
    seeded,
  );
});

it("has at least 250 concepts in both English and Chinese", () => {
  const bilingual = TERMS.filter((entry) => hasChinese(entry) && /[a-z]{3}/i.test(entry));
  expect(bilingual.length).toBeGreaterThanOrEqual(250);
});

it("raises GLOSSARY_VERSION whenever the glossary changes, since stored indexes hold its concepts", () => {
  // A changed glossary needs a new version and a new line here. The line of a released version never changes.
  const hashes = { 2: "541d1553054b41cf" };
  const glossary = JSON.stringify([TERMS, STATEMENT_NAMES]);
  expect(createHash("sha256").update(glossary).digest("hex").slice(0, 16)).toBe(hashes[GLOSSARY_VERSION]);
});

it.each([
  ["capex", "capital expenditures"],
  ["EPS", "每股收益"],
  ["NPL", "不良貸款"],
  ["YoY", "同比"],
])("knows %s as %s", (a, b) => {
  expect(readKeyword(a).concepts.filter((concept) => readKeyword(b).concepts.includes(concept))).not.toEqual([]);
});

it("tells a contents page from a table of small numbers", () => {
  const page = (numbers) => readLines(numbers.map((number) => `Subject\t${number}`).join("\n"));
  expect(isContentsPage(page([2, 5, 9, 14, 30, 61]))).toBe(true);
  expect(isContentsPage(page([40, 5, 90, 14, 3, 61]))).toBe(false);
});

it("cuts fragments that are the page's own text and never half a figure", () => {
  const word = fc.constantFrom("revenue", "rose", "to", "1,234,567.89", "(45,678)", "12.5%", "\t", "\n", "营业收入");
  fc.assert(
    fc.property(
      fc.array(word, { minLength: 1, maxLength: 400, size: "max" }),
      fc.integer({ min: 32, max: 200 }),
      (words, budget) => {
        const text = words.join(" ");
        const fragment = cutFragment(
          { number: 1, text, carried: "", tables: [] },
          { keywords: [readKeyword("revenue")], rarities: [1] },
          budget,
        );
        for (const piece of fragment.split("...")) expect(text).toContain(piece.trim());
        for (const figure of fragment.replaceAll("...", " ").match(/\S*\d\S*/g) ?? []) expect(words).toContain(figure);
        if (words.includes("revenue")) expect(fragment).toMatch(/revenue|营业收入/);
      },
    ),
    seeded,
  );
});
