import { build } from "esbuild";

/** Gives a browser page `draw(chart, {width, dark, still})`, which appends the chart and returns its element. */
export async function addDrawing(page) {
  const contents = `
    import { echarts } from "./src/charts/echarts.ts";
    import { buildOption, preferredHeight } from "./src/charts/option.ts";
    window.draw = (chart, { width, dark = false, still = false, renderer = "svg" }) => {
      const height = preferredHeight(chart, width);
      const element = document.body.appendChild(document.createElement("div"));
      element.chart = echarts.init(element, null, { renderer, width, height });
      element.chart.setOption(buildOption(chart, { width, height, dark, still }));
      return element;
    };`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: process.cwd() }, bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
}

/** Runs in the browser: the labels of a drawn chart that are cut off by its edge or overlap one another. */
export function layoutFaults([chart, view]) {
  const element = window.draw(chart, view);
  const edge = element.querySelector("svg").getBoundingClientRect();
  // A legend that scrolls keeps its other pages out of sight.
  const scrolls = element.chart.getOption().legend?.[0]?.type === "scroll";
  const labels = [...element.querySelectorAll("text")]
    .filter((text) => text.textContent.trim() && !(scrolls && text.closest("[clip-path]")))
    .map((text) => ({ text: text.textContent, box: text.getBoundingClientRect(), turned: text.getCTM().b !== 0 }));
  const faults = labels.length > 0 ? [] : ["no labels"];
  for (const [index, { text, box, turned }] of labels.entries()) {
    if (box.left < edge.left || box.right > edge.right || box.top < edge.top || box.bottom > edge.bottom)
      faults.push(`clipped: ${text}`);
    for (const other of labels.slice(index + 1)) {
      // The upright boxes of turned labels meet where their letters do not.
      if (turned && other.turned) continue;
      const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
      // A line's box is taller than its letters.
      const down =
        Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top) - (turned || other.turned ? 10 : 3);
      if (across > 0 && down > 0) faults.push(`overlap: ${text} / ${other.text}`);
    }
  }
  return faults;
}
