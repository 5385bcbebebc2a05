import type { ChartType } from "../chart-type.ts";
import { categoriesOf, extentOf, lengthOf, unitsOf, valuesOf } from "../dataset.ts";
import { inset, isNarrow } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { categoriesDown } from "../parts/category-axis.ts";
import { keysOf } from "../parts/keys.ts";
import { placeLegend } from "../parts/legend.ts";
import { barMarks, valueLabels } from "../parts/marks.ts";
import { categoryTip } from "../parts/series-plot.ts";
import { LINE_HEIGHT, widest } from "../parts/text.ts";
import { shadowPointer, tooltip } from "../parts/tooltip.ts";
import { valueAxis } from "../parts/value-axis.ts";
import { categoryZoom, sliderRoom } from "../parts/zoom.ts";
import { dwarfedSeries, manySeries } from "../rules/cautions.ts";

export const horizontalBarChart: ChartType = {
  takes: "table",
  cautions: [manySeries(8), dwarfedSeries],
  height: (data) => lengthOf(data) * Math.max(lengthOf(data) > 20 ? 22 : 32, data.series.length * 18),
  draw(scene) {
    const { data } = scene;
    const categories = categoriesOf(data);
    const names = data.series.map(({ name }) => name);
    const keys = keysOf(names);
    const legend = placeLegend(scene, names);
    const thickness = (legend.box.height - 50) / categories.length / names.length;
    const labels = thickness >= LINE_HEIGHT ? data.series.map((series) => valueLabels(scene, series)) : [];
    const measure = {
      extent: extentOf(valuesOf(data.series)),
      fromZero: true,
      name: data.yAxisNames?.[0],
      unit: unitsOf(data.series)[0],
    };
    const across = valueAxis(scene, measure, isNarrow(scene.box) ? 2 : 5);
    const { texts, box } = placeCaptions(scene, legend.box, { left: data.xAxisName, below: across.caption });
    const down = categoriesDown(scene, categories, box.height - LINE_HEIGHT - 8);
    // Values stand beyond the ends of the bars, so the plot keeps that room on each side that has any.
    const overhang = labels.length > 0 ? widest(labels.flat()) + 6 : 0;
    const leftOverhang = measure.extent[0] < 0 ? overhang : 0;
    const plot = inset(box, {
      left: down.depth + leftOverhang,
      right: Math.max(overhang, across.labelWidth / 2) + sliderRoom(scene, categories.length),
      bottom: LINE_HEIGHT + 8,
    });
    return {
      title: [...legend.texts, ...texts],
      legend: legend.legend,
      grid: plot,
      xAxis: across.option,
      yAxis: { ...down.option, axisLabel: { ...(down.option.axisLabel as object), margin: 8 + leftOverhang } },
      dataZoom: categoryZoom(scene, categories.length, { plot, outer: box, down: true }),
      tooltip: {
        ...tooltip(scene, "axis", categoryTip(scene)),
        axisPointer: shadowPointer(scene),
      },
      series: data.series.map(({ values }, index) => ({
        ...barMarks(scene, values, index, labels[index]),
        name: keys[index],
      })),
    };
  },
};
