import type { ChartType } from "../chart-type.ts";
import { lengthOf } from "../dataset.ts";
import { drawPoints } from "../parts/points.ts";
import { pointsLeftOut } from "../rules/cautions.ts";

export const scatterChart: ChartType = {
  takes: "table",
  rows: ["x", "y"],
  axisRoles: "coordinates",
  cautions: [pointsLeftOut],
  draw(scene) {
    const count = lengthOf(scene.data);
    return drawPoints(scene, {
      symbolSize: Math.max(2.5, Math.min(11, 120 / Math.sqrt(count))),
      itemStyle: { opacity: count > 100 ? 0.55 : 0.85 },
    });
  },
};
