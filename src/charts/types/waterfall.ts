import type { Caution, ChartType, Scene } from "../chart-type.ts";
import { categoriesOf, extentOf, seriesAt } from "../dataset.ts";
import { exactNumber, withUnit } from "../format.ts";
import type { Dataset, Language } from "../model.ts";
import { colorAt } from "../parts/color.ts";
import { columnsHeight, drawColumns } from "../parts/columns.ts";
import { barMarks, labelsWithin } from "../parts/marks.ts";
import { valueRow } from "../parts/tooltip.ts";
import { gapsLeftOut } from "../rules/cautions.ts";
import { LIMITS } from "../rules/limits.ts";
import { atMostCategories, placeOf } from "../rules/value-rules.ts";
import { type Step, stepsOf } from "../waterfall-steps.ts";
import { WORDS } from "../words.ts";

const MAX_DOUBTS_TOLD = 3;

function doubtsOf(data: Dataset): (Step & { index: number })[] {
  return stepsOf(data)
    .flatMap((step, index) => (step.doubt ? { ...step, index } : []))
    .slice(0, MAX_DOUBTS_TOLD);
}

const doubtfulTotals: Caution = (data) =>
  doubtsOf(data).map(({ value, before, isTotal, doubt, index }) => {
    const subject = `The value ${value} at ${placeOf(data, index)}`;
    if (doubt === "differs") {
      return `${subject} is drawn as a total, but the steps before it come to ${before}. Check their signs, or add the missing step.`;
    }
    const reading = isTotal
      ? `a total, since the steps before it come to ${before}`
      : `a change, on top of the running total ${before}`;
    return `${subject} is drawn as ${reading}. To settle it, name the categories that are totals in 'totals'.`;
  });

function readingNotes(data: Dataset, language: Language): string[] {
  const words = WORDS[language];
  const categories = categoriesOf(data);
  return doubtsOf(data).map(({ before, isTotal, doubt, index }) => {
    const sentence = doubt === "differs" ? words.totalDiffers : isTotal ? words.readAsTotal : words.readAsChange;
    return sentence(categories[index] ?? "", withUnit(exactNumber(before), seriesAt(data, 0).unit));
  });
}

/** The steps and their labels. A walk that does not end in a total gets one. */
function closedWalk({ data, language }: Scene): { steps: Step[]; categories: string[] } {
  const steps = stepsOf(data);
  const categories = categoriesOf(data);
  const { isTotal = false, to = 0 } = steps.at(-1) ?? {};
  if (isTotal) return { steps, categories };
  const closing: Step = { value: to, before: to, from: 0, to, isTotal: true };
  return { steps: [...steps, closing], categories: [...categories, WORDS[language].total] };
}

export const waterfallChart: ChartType = {
  takes: "table",
  rows: ["the changes"],
  rules: [atMostCategories(LIMITS.steps)],
  cautions: [doubtfulTotals, gapsLeftOut],
  notes: readingNotes,
  height: (scene, usual) => columnsHeight(scene, usual, closedWalk(scene).categories),
  draw(scene) {
    const { data, style, language } = scene;
    const words = WORDS[language];
    const { steps, categories } = closedWalk(scene);
    const series = { ...seriesAt(data, 0), values: steps.map(({ value }) => value) };
    const colors = steps.map(({ isTotal, value }) =>
      isTotal ? style.muted : colorAt(style, (value ?? 0) < 0 ? 1 : 0),
    );
    const name = data.yAxisNames?.[0] || (series.name === words.value ? undefined : series.name);
    return drawColumns(scene, {
      categories,
      measures: [
        { extent: extentOf([steps.map(({ to }) => to)]), fromZero: true, name, unit: series.unit, labelled: true },
      ],
      canTurn: true,
      gaps: steps.flatMap(({ value }, index) => (value === null ? index : [])),
      marks(slot) {
        const [labels] = labelsWithin(scene, [series], { ...slot, size: slot.size - 7 });
        const isRise = (at: number): boolean => at > 0 && !steps[at]?.isTotal && (steps[at]?.value ?? 0) > 0;
        const signed = labels?.map((label, at) => (isRise(at) ? `+${label}` : label));
        const stacked = { stack: "walk", stackStrategy: "all" } as const;
        const starts = { values: steps.map(({ from }) => from), color: "transparent" };
        return [
          { ...barMarks(scene, starts, slot), ...stacked, silent: true },
          {
            ...barMarks(scene, { values: [], color: style.muted }, slot, signed),
            ...stacked,
            data: steps.map(({ value }, at) => ({
              value,
              itemStyle: { color: colors[at] },
              label: { position: slot.down ? "right" : "top" },
            })),
          },
          {
            type: "line",
            step: "end",
            data: steps.map(({ to }) => to),
            symbol: "none",
            silent: true,
            z: 1,
            lineStyle: { color: style.muted, width: 0.75 },
          },
        ];
      },
      tipAt(index) {
        const step = steps[index];
        const running = { name: words.runningTotal, value: withUnit(exactNumber(step?.to ?? 0), series.unit) };
        const row = valueRow(scene, series, index, colors[index]);
        return { head: categories[index] ?? "", rows: step?.isTotal ? [row] : [row, running] };
      },
    });
  },
};
