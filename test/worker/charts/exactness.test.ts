import fc from "fast-check";
import { expect, it } from "vitest";
import { CHART_TYPES } from "../../../src/charts/types/index.ts";
import { TYPES_OF_TOOL } from "../../../src/tools/charts/types-of-tool.ts";
import { rpc, send } from "../../support/worker.ts";
import { storedAt } from "./support.ts";

const rarely = (usual, rare, weight = 12) => fc.oneof({ arbitrary: usual, weight }, rare);
const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });

// JSON has no negative zero.
const anyNumber = fc.double({ noNaN: true, min: -1e100, max: 1e100 }).map((value) => value + 0);
const number = rarely(fc.oneof(fc.nat(1000), anyNumber.map(Math.abs)), anyNumber);
const cell = rarely(number, fc.constant(null));
const label = fc.oneof(fc.string(), fc.string({ unit: "grapheme", maxLength: 8 }));
const junk = fc.constantFrom("N/A", "1,234", "12%", "", " ", "0x10", "1e999", "NaN", true, {}, { value: 1 });

const SPELLINGS = [
  (rows) => rows,
  (rows) => JSON.stringify(rows),
  (rows) => rows.map((row) => row.map((value) => (typeof value === "number" ? String(value) : value))),
  (rows) => (rows.length === 1 ? rows[0] : rows),
];

const TABLE_TYPES = Object.entries(TYPES_OF_TOOL)
  .flatMap(([name, types]) => types.map((type) => ({ name, type })))
  .filter(({ type }) => CHART_TYPES[type].takes !== "flows");

const tableCall = fc
  .tuple(fc.constantFrom(...TABLE_TYPES), fc.integer({ min: 1, max: 3 }), fc.integer({ min: 1, max: 5 }))
  .chain(([{ name, type }, usualCount, length]) => {
    const count = CHART_TYPES[type].rows?.length ?? usualCount;
    return fc.record({
      name: fc.constant(name),
      type: fc.constant(type),
      rows: exactly(count, exactly(length, cell)),
      categories: exactly(CHART_TYPES[type].takes === "samples" ? 0 : length, label),
      names: exactly(count, label),
      spell: fc.constantFrom(...SPELLINGS),
    });
  });

/** The stored chart of an accepted call; undefined for a refusal, once its shape has been checked. */
async function outcomeOf(name, args) {
  const { isError, content } = await rpc("tools/call", { name, arguments: args });
  if (!isError) {
    const picture = await send(JSON.parse(content[1].text).image_url);
    expect(picture.status).toBe(200);
    expect(await picture.text()).not.toMatch(/="[^"]*(NaN|Infinity)/);
    return storedAt(content[0].text);
  }
  expect(content).toHaveLength(1);
  const fault = JSON.parse(content[0].text);
  expect(fault).toEqual({ error: expect.stringMatching(/\w/), suggestion: expect.stringMatching(/\w/) });
  expect(fault.error).not.toContain("log id");
}

function argumentsOf({ type, rows, categories, names, spell }) {
  return { chart_type: type, categories, series_names: names, series_data: spell(rows) };
}

it("stores exactly the values of an accepted call, and can draw them", async () => {
  let accepted = 0;
  const holds = async (sent) => {
    const chart = await outcomeOf(sent.name, argumentsOf(sent));
    if (!chart) return;
    accepted++;
    expect([chart.type, chart.data.categories]).toEqual([sent.type, sent.categories]);
    expect(chart.data.series).toEqual(sent.rows.map((values, index) => ({ name: sent.names[index], values })));
  };
  await fc.assert(fc.asyncProperty(tableCall, holds), { seed: 3, numRuns: 200 });
  expect(accepted).toBeGreaterThan(130);
});

it("stores exactly the flows of an accepted call", async () => {
  const node = fc.oneof(fc.constantFrom("A", "B", "__proto__"), label);
  let accepted = 0;
  const holds = async (flows) => {
    const [sources, targets, values] = ["source", "target", "value"].map((key) => flows.map((flow) => flow[key]));
    const chart = await outcomeOf("createSankeyChart", { sources, targets, values });
    if (!chart) return;
    accepted++;
    expect(chart.data.flows).toEqual(flows);
  };
  const flows = fc.array(fc.record({ source: node, target: node, value: number }), { maxLength: 5 });
  await fc.assert(fc.asyncProperty(flows, holds), { seed: 3, numRuns: 50 });
  expect(accepted).toBeGreaterThan(15);
});

it("refuses any call with a cell that is no number", async () => {
  const holds = async (sent, stray, position) => {
    const rows = sent.rows.map((row) => [...row]);
    const row = rows[position % rows.length];
    row[position % row.length] = stray;
    expect(await outcomeOf(sent.name, argumentsOf({ ...sent, rows }))).toBeUndefined();
  };
  await fc.assert(fc.asyncProperty(tableCall, junk, fc.nat(), holds), { seed: 3, numRuns: 80 });
});

it("answers any value of any parameter with a chart or the failure shape", async () => {
  const parameter = fc.constantFrom(
    ..."chart_type title categories series_names series_data series_types y_axis_names data_id values".split(" "),
  );
  const holds = async (sent, name, value) => {
    await outcomeOf(sent.name, { ...argumentsOf(sent), [name]: value });
  };
  await fc.assert(fc.asyncProperty(tableCall, parameter, fc.jsonValue(), holds), { seed: 3, numRuns: 120 });
});
