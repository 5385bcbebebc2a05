/** Bundled into a page: draws a chart, and measures what the browser shows of it. */
import { helper } from "echarts/core";
import { echarts } from "../../src/charts/echarts.ts";
import { layOut, preferredHeight } from "../../src/charts/option.ts";
import { tipOf } from "../../src/charts/parts/tooltip.ts";

function draw(chart, given) {
  const view = { dark: false, still: false, ...given };
  const height = preferredHeight(chart, view);
  const element = document.body.appendChild(document.createElement("div"));
  const instance = echarts.init(element, null, { renderer: "svg", width: view.width, height });
  const layout = layOut(chart, { ...view, height });
  instance.setOption(layout.option);
  return { element, instance, layout };
}

/** The labels that are cut off by the chart's edge or overlap one another. */
function layoutFaults({ element, layout }) {
  const edge = element.querySelector("svg").getBoundingClientRect();
  // A legend that scrolls keeps its other pages out of sight.
  const scrolls = layout.option.legend?.type === "scroll";
  const labels = [...element.querySelectorAll("text")]
    .filter((text) => text.textContent.trim() && !(scrolls && text.closest("[clip-path]")))
    .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect(), matrix: text.getCTM() }));
  const isSlanted = ({ matrix }) => Math.abs(matrix.a * matrix.b) > 0.1;
  const isUpright = ({ matrix }) => Math.abs(matrix.a) < 0.1;
  const faults = labels.length > 0 ? [] : ["no labels"];
  for (const [index, label] of labels.entries()) {
    const { text, box } = label;
    if (box.left < edge.left || box.right > edge.right || box.top < edge.top || box.bottom > edge.bottom)
      faults.push(`clipped: ${text}`);
    for (const other of labels.slice(index + 1)) {
      // The boxes of slanted labels meet where their letters do not, so the distance between their anchors counts.
      if (isSlanted(label) && isSlanted(other)) {
        const apart = Math.hypot(label.matrix.e - other.matrix.e, label.matrix.f - other.matrix.f);
        if (apart * Math.SQRT1_2 < 12) faults.push(`overlap: ${text} / ${other.text}`);
        continue;
      }
      // A line's box is taller than its letters.
      const across =
        Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left) - (isUpright(label) ? 5 : 0);
      const down =
        Math.min(box.bottom, other.box.bottom) -
        Math.max(box.top, other.box.top) -
        (isSlanted(label) || isSlanted(other) ? 10 : 3);
      if (across > 0 && down > 0) faults.push(`overlap: ${text} / ${other.text}`);
    }
  }
  return faults;
}

/** Each label that is drawn on a mark, with the tooltip of that mark. */
function markLabels({ instance, layout }) {
  const texts = new Set(
    instance
      .getZr()
      .storage.getDisplayList(true)
      .filter(({ type }) => type === "tspan")
      .map(({ parent }) => parent),
  );
  return [...texts].flatMap((text) => {
    let host = text;
    while (host && helper.getECData(host).dataIndex === undefined) host = host.__hostTarget ?? host.parent;
    const { seriesIndex, dataIndex } = host ? helper.getECData(host) : {};
    if (seriesIndex === undefined || !text.style.text) return [];
    const key = layout.option.series[seriesIndex].name;
    return { text: text.style.text, key, tip: tipOf(layout.panels, { seriesIndex, dataIndex }) };
  });
}

function inspect(chart, view) {
  const drawn = draw(chart, view);
  const { element, instance, layout } = drawn;
  const seen = {
    faults: layoutFaults(drawn),
    texts: [...element.querySelectorAll("text")].map((text) => text.textContent),
    labels: markLabels(drawn),
    tips: layout.panels.flatMap(({ points }) =>
      Array.from({ length: points.count }, (_, index) => points.tipAt(index)),
    ),
  };
  instance.dispose();
  element.remove();
  return seen;
}

Object.assign(globalThis, { draw, inspect });
