import {
  BarChart,
  BoxplotChart,
  CandlestickChart,
  CustomChart,
  HeatmapChart,
  LineChart,
  PieChart,
  ScatterChart,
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

// Works around a fault in zrender 6.1.0: its LRU cache (core/LRU.js) keeps entries in a plain object, and
// contain/text.js keys it by the text being measured. The label "__proto__" then finds Object.prototype, takes it for
// an entry and writes to it, which corrupts every chart drawn afterwards. A prefix on the keys prevents that.
// The patch can go once that cache uses a Map.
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
  ScatterChart,
  CustomChart,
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
