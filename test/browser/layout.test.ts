import { expect, it } from "vitest";
import { EXAMPLES } from "../../src/charts/examples.ts";
import { AWKWARD } from "../support/awkward-charts.ts";
import { describeInBrowser } from "../support/browser.ts";
import { addDrawing, layoutFaults } from "../support/drawing.ts";

const CHARTS = [...EXAMPLES.map((chart) => [chart.type, chart]), ...Object.entries(AWKWARD)];

describeInBrowser("every type and every awkward input", (open) => {
  it.each([{ width: 1000 }, { width: 360, dark: true }, { width: 900, still: true }])(
    "has no label that is clipped or overlaps another at %j",
    async (view) => {
      const { page, errors } = await open();
      await addDrawing(page);
      const faults = [];
      for (const [name, chart] of CHARTS) {
        for (const fault of await page.evaluate(layoutFaults, [chart, view])) faults.push(`${name}: ${fault}`);
      }
      expect([faults, errors]).toEqual([[], []]);
    },
  );
});
