import {
  BarChart,
  BoxplotChart,
  CandlestickChart,
  HeatmapChart,
  LineChart,
  PieChart,
  SankeyChart,
  ScatterChart,
  TreemapChart,
} from "echarts/charts";
import {
  DataZoomInsideComponent,
  DataZoomSliderComponent,
  GridComponent,
  LegendComponent,
  PolarComponent,
  TitleComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from "echarts/components";
import { init, use } from "echarts/core";
import { LabelLayout } from "echarts/features";
import { CanvasRenderer, SVGRenderer } from "echarts/renderers";
import Cache from "zrender/lib/core/LRU.js";

// zrender caches text widths in a plain object, keyed by the text. Measuring the label "__proto__" would write to
// Object.prototype and put wrong values into every chart drawn afterwards, so its keys get a prefix.
const { get, put } = Cache.prototype;
Cache.prototype.get = function (key) {
  return get.call(this, `:${key}`);
};
Cache.prototype.put = function (key, value) {
  return put.call(this, `:${key}`, value);
};

use([
  BarChart,
  BoxplotChart,
  CandlestickChart,
  HeatmapChart,
  LineChart,
  PieChart,
  SankeyChart,
  ScatterChart,
  TreemapChart,
  DataZoomInsideComponent,
  DataZoomSliderComponent,
  GridComponent,
  LegendComponent,
  PolarComponent,
  TitleComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
  LabelLayout,
  CanvasRenderer,
  SVGRenderer,
]);

/** ECharts with just the parts that `buildOption` uses. Import it only where a chart is drawn. */
export const echarts = { init };
