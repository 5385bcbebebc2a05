import type { LabelLayoutOptionCallbackParams } from "echarts";
import type { ChartType } from "../chart-type.ts";
import { seriesAt, sum } from "../dataset.ts";
import { percentOf, shortNumber, withUnit } from "../format.ts";
import { inkOn } from "../parts/color.ts";
import { slicesOf, sliceTooltip } from "../parts/slices.ts";
import { LINE_HEIGHT, widest } from "../parts/text.ts";
import { gapsLeftOut } from "../rules/cautions.ts";
import { atMostCategories, noNegatives, notAllZero } from "../rules/value-rules.ts";

const SMALLEST_LABELLED_AREA = 1600;

export const treemapChart: ChartType = {
  takes: "table",
  rows: ["the tiles"],
  rules: [noNegatives, notAllZero, atMostCategories(5000)],
  cautions: [gapsLeftOut],
  draw(scene) {
    const { data, style, language, box } = scene;
    const { values, unit } = seriesAt(data, 0);
    const tiles = slicesOf(scene);
    const total = sum(values);
    const figures = tiles.map(
      ({ value }) => `${percentOf(value, total)}\n${withUnit(shortNumber(value, language), unit)}`,
    );
    return {
      // ECharts counts the tree's root as item 0.
      tooltip: sliceTooltip(scene, (dataIndex) => tiles[Math.max(0, dataIndex - 1)]),
      series: {
        type: "treemap",
        ...box,
        // A treemap ignores the chart's setting, and would fade its labels in at every new layout.
        animation: false,
        roam: false,
        nodeClick: false,
        breadcrumb: { show: false },
        squareRatio: 1.4,
        visibleMin: 0,
        itemStyle: { borderColor: style.background, gapWidth: tiles.length > 200 ? 0.5 : 2 },
        // A cut name is still a hint, but a cut number is a wrong one, so a tile too narrow for its figures stays blank.
        labelLayout: ({ rect, text }: LabelLayoutOptionCallbackParams) =>
          rect.width < widest(text.split("\n").slice(-2)) + 12 ? { fontSize: 0 } : {},
        data: tiles.map(({ key, label, value, color }, index) => ({
          name: key,
          value,
          itemStyle: { color },
          label: {
            show: (value / total) * box.width * box.height >= SMALLEST_LABELLED_AREA,
            position: "insideTopLeft",
            color: inkOn(color),
            fontFamily: style.font,
            lineHeight: LINE_HEIGHT + 1,
            ellipsis: "…",
            formatter: () => `${label}\n${figures[index]}`,
          },
        })),
      },
    };
  },
};
