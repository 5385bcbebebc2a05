import type { ChartType } from "../chart-type.ts";
import { extentOf, seriesAt } from "../dataset.ts";
import { captionOf } from "../format.ts";
import { colorAt } from "../parts/color.ts";
import { drawScatter, scatterHeight } from "../parts/scatter-plot.ts";
import { pointsLeftOut } from "../rules/cautions.ts";
import { negativesIn, someWholePoint } from "../rules/value-rules.ts";
import { WORDS } from "../words.ts";

export const bubbleChart: ChartType = {
  takes: "table",
  rows: ["x", "y", "size"],
  axisRoles: "coordinates",
  rules: [
    someWholePoint,
    (data) => negativesIn(data, 2, "A size cannot be negative. Put signed values in the x or y row."),
  ],
  cautions: [pointsLeftOut],
  height: scatterHeight,
  draw(scene) {
    const { data, style, language, box } = scene;
    const { name, unit, values } = seriesAt(data, 2);
    const largest = extentOf([values])[1] || 1;
    const diameter = Math.min(box.width, box.height) / (values.length > 50 ? 14 : 7);
    const { size } = WORDS[language].rows;
    return drawScatter(scene, {
      // The area, not the diameter, stands for the value.
      diameterOf: (point) => Math.max(3, diameter * Math.sqrt((point[2] ?? 0) / largest)),
      itemStyle: { color: `${colorAt(style, 0)}80`, borderColor: colorAt(style, 0), opacity: 1 },
      sizeKey: `○ ${captionOf(name === size ? size : `${size}: ${name}`, unit)}`,
    });
  },
};
