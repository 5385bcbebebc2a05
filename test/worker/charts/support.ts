import { readPage } from "../../../src/charts/page/stored-page.ts";
import { call, send } from "../../support/worker.ts";

export const range = (count, make = (index) => index) => Array.from({ length: count }, (_, index) => make(index));

export const storedAt = async (link) => readPage(await (await send(link)).text());

/** Makes a chart call that must succeed, and reads back what its link serves. */
export async function draw(name, args) {
  const [link, details] = await call(name, args);
  const chart = await storedAt(link);
  const values = chart.data.series.map((series) => series.values);
  return { link, warnings: [], ...JSON.parse(details), ...chart, values };
}

export const save = async (args) => JSON.parse((await call("saveChartData", args))[0]);

/** Every text in a chart's picture, a line each. */
export async function labelsOf({ image_url }) {
  const svg = await (await send(image_url)).text();
  const entities = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#39;": "'", "&amp;": "&" };
  return [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map(([, text]) =>
    text.replace(/&#?\w+;/g, (name) => entities[name]),
  );
}
