import type { Drawing, Scene } from "../chart-type.ts";
import { shortNumber } from "../format.ts";
import { inset, isNarrow } from "./box.ts";
import { placeCaptions } from "./captions.ts";
import { categoriesDown } from "./category-axis.ts";
import type { Plot } from "./plot.ts";
import { LINE_HEIGHT, textWidth } from "./text.ts";
import { shadowPointer, tooltip } from "./tooltip.ts";
import { valueAxis } from "./value-axis.ts";
import { categoryZoom, sliderRoom } from "./zoom.ts";

/** A plot with its categories down the side and its values across. */
export function drawRows(scene: Scene, { categories, measures: [measure], legend, marks, describe }: Plot): Drawing {
  const across = valueAxis(scene, { ...measure, labelled: false }, isNarrow(scene.box) ? 3 : 5);
  const captions = { left: scene.data.xAxisName, below: across.caption };
  const { texts, box } = placeCaptions(scene, legend?.box ?? scene.box, captions);
  const down = categoriesDown(scene, categories, box.height - LINE_HEIGHT - 8);
  // Values stand beyond the ends of the bars, so the plot keeps that room on each side that has any.
  const overhang = (end: number): number =>
    measure.labelled ? textWidth(`+${shortNumber(end, scene.language)}.0`) : 0;
  const [low, high] = measure.extent;
  const leftOverhang = low < 0 ? overhang(low) : 0;
  const plot = inset(box, {
    left: down.depth + leftOverhang,
    right: Math.max(overhang(high), across.labelWidth / 2) + sliderRoom(scene, categories.length),
    bottom: LINE_HEIGHT + 8,
  });
  return {
    title: [...(legend?.texts ?? []), ...texts],
    legend: legend?.legend,
    grid: plot,
    xAxis: across.option,
    yAxis: { ...down.option, axisLabel: { ...down.option.axisLabel, margin: 8 + leftOverhang } },
    dataZoom: categoryZoom(scene, categories.length, { plot, outer: box, down: true }),
    tooltip: { ...tooltip(scene, "axis", describe), axisPointer: shadowPointer(scene) },
    series: marks({ size: plot.height / categories.length, down: true }),
  };
}
