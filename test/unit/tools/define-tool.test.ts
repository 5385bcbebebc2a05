import fc from "fast-check";
import { expect, it } from "vitest";
import { z } from "zod";
import { Refusal } from "../../../src/core/refusal.ts";
import { defineTool } from "../../../src/tools/define/define-tool.ts";

const tool = defineTool({
  name: "echo",
  title: "Echo",
  description: "Returns what it decoded.",
  readOnly: true,
  idempotent: true,
  parameters: {
    series_data: z.array(z.array(z.number().nullable())).optional().describe("Example: [[1]]"),
    names: z.array(z.string()).optional().describe('Example: ["a"]'),
    mode: z.enum(["ANY", "ALL"]).optional().describe("Example: ANY"),
    size: z.number().int().min(1).optional().describe("Example: 5"),
  },
  run: async (args) => ({ texts: [], meta: args }),
});
const decode = async (input) => (await tool.call(input, {})).meta;

it.each([
  [{ seriesData: "[1, null]" }, { series_data: [[1, null]] }],
  [
    { series_data: ["[1,2]", ["-1.50", "1e3"]] },
    {
      series_data: [
        [1, 2],
        [-1.5, 1000],
      ],
    },
  ],
  [
    { names: "one name", MODE: "all", size: "7" },
    { names: ["one name"], mode: "ALL", size: 7 },
  ],
  [{ names: [2023], mode: "", size: null }, { names: ["2023"] }],
])("decodes %j", async (input, decoded) => {
  expect(await decode(input)).toEqual(decoded);
});

it.each([
  [{ series_data: [[1, "0x10"]] }, "Parameter 'series_data[0]' has the non-numeric value '0x10' at index 1."],
  [{ series_data: [["12345678901234567891"]] }, "'12345678901234567891' at index 0"],
  [{ series_data: [["1e-400"]] }, "'1e-400' at index 0"],
  [{ series_data: [[1], 2] }, "Parameter 'series_data[1]' must be an array of numbers, but is 2."],
  [{ names: "a, b" }, "must be an array of strings"],
  [{ size: 1.5 }, "needs a whole number"],
  [{ size: 0 }, "below 1"],
  [{ series_data: [1], seriesData: [2] }, "given twice"],
])("refuses %j", async (input, error) => {
  await expect(decode(input)).rejects.toThrow(error);
});

it("refuses a value nested too deeply to show", async () => {
  const deep = JSON.parse(`${"[".repeat(20_000)}${"]".repeat(20_000)}`);
  await expect(decode({ series_data: deep })).rejects.toBeInstanceOf(Refusal);
});

it("either decodes any JSON or refuses it", async () => {
  const input = fc.dictionary(fc.constantFrom("series_data", "names", "mode", "size", "__proto__"), fc.jsonValue());
  const property = fc.asyncProperty(input, (args) =>
    decode(args).then(
      () => true,
      (error) => error instanceof Refusal,
    ),
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
