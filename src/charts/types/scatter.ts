import type { ChartType } from "../chart-type.ts";
import { lengthOf } from "../dataset.ts";
import { drawScatter, scatterHeight } from "../parts/scatter-plot.ts";
import { pointsLeftOut } from "../rules/cautions.ts";
import { someWholePoint } from "../rules/value-rules.ts";

export const scatterChart: ChartType = {
  takes: "table",
  rows: ["x", "y"],
  axisRoles: "coordinates",
  rules: [someWholePoint],
  cautions: [pointsLeftOut],
  height: scatterHeight,
  draw(scene) {
    const count = lengthOf(scene.data);
    const diameter = Math.max(2.5, Math.min(11, 120 / Math.sqrt(count)));
    return drawScatter(scene, { diameterOf: () => diameter, itemStyle: { opacity: count > 100 ? 0.55 : 0.85 } });
  },
};
