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
