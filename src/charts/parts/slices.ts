/** The parts of a whole, as the pie, donut, funnel and treemap share them. */
import type { TitleComponentOption } from "echarts";
import type { Box, Points, Scene, TipRow } from "../chart-type.ts";
import { categoriesOf, seriesAt, sum } from "../dataset.ts";
import { axisCaption, percentOf } from "../format.ts";
import { WORDS } from "../words.ts";
import { placeCaptions } from "./captions.ts";
import { colorAt } from "./color.ts";
import { keysOf } from "./keys.ts";
import { valueRow } from "./tooltip.ts";

export interface Slice {
  /** Its position among the categories. */
  index: number;
  key: string;
  label: string;
  value: number;
  color: string;
}

/** The parts without the gaps. Each keeps its key and colour when another is hidden. */
export function slicesOf({ data, style }: Scene): Slice[] {
  const { values } = seriesAt(data, 0);
  const labels = categoriesOf(data);
  const keys = keysOf(labels);
  return labels.flatMap((label, index) => {
    const value = values[index] ?? null;
    return value === null ? [] : { index, key: keys[index] ?? "", label, value, color: colorAt(style, index) };
  });
}

/** Each slice's value, and its share of `whole`. */
export function slicePoints(
  scene: Scene,
  slices: Slice[],
  { name = WORDS[scene.language].share, whole = sum(slices.map(({ value }) => value)) } = {},
): Points {
  return {
    count: slices.length,
    tipAt(index) {
      const slice = slices[index];
      if (!slice) return { head: "", rows: [] };
      const share: TipRow[] = whole > 0 ? [{ name, value: percentOf(slice.value, whole) }] : [];
      return {
        head: slice.label,
        rows: [valueRow(scene, seriesAt(scene.data, 0), slice.index, slice.color), ...share],
      };
    },
  };
}

/** These types have no value axis, so a caption above them says what their numbers measure. */
export function placeMeasure(scene: Scene): { texts: TitleComponentOption[]; box: Box } {
  const { data, language, box } = scene;
  const { name, unit } = seriesAt(data, 0);
  const ownName = name === WORDS[language].value ? undefined : name;
  return placeCaptions(scene, box, { left: axisCaption(data.yAxisNames?.[0] || ownName, unit) });
}
