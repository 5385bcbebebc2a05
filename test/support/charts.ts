import { TYPES_OF_TOOL } from "../../src/tools/charts/types-of-tool.ts";

export const WEATHER = {
  chart_type: "bar_line_chart",
  title: "蒸发量与降水量",
  categories: ["一月", "二月", "三月", "四月", "五月", "六月", "七月"],
  series_names: ["蒸发量", "降水量"],
  series_types: ["bar", "line"],
  series_data: [
    [2.0, 4.9, 7.0, 23.2, 25.6, 76.7, 135.6],
    [2.0, 2.2, 3.3, 4.5, 6.3, 10.2, 20.3],
  ],
  y_axis_names: ["蒸发量 (ml)", "降水量 (°C)"],
};

export const HOSTILE_TEXTS = ["</script>", "<img onerror=x>", "{b}", "{a|b}", "__proto__", "<!--", "$& &amp;"];

/** The tool call that draws one of the gallery's charts. */
export function callOf({ type, data }) {
  const [name] = Object.entries(TYPES_OF_TOOL).find(([, types]) => types.includes(type));
  const heading = { chart_type: type, title: data.title, subtitle: data.subtitle };
  if (data.flows) {
    const column = (key) => data.flows.map((flow) => flow[key]);
    return [name, { ...heading, sources: column("source"), targets: column("target"), values: column("value") }];
  }
  const args = {
    ...heading,
    categories: data.categories,
    series_names: data.series.map((series) => series.name),
    series_data: data.series.map((series) => series.values),
    series_types: data.seriesTypes,
    x_axis_name: data.xAxisName,
    y_axis_names: data.yAxisNames,
  };
  return [name, args];
}
