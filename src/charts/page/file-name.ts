import type { Chart } from "../model.ts";

const MAX_CHARACTERS = 60;

/** A download's name, from the title's letters and digits alone so that it suits every file system. */
export function fileName(chart: Chart, extension: string): string {
  const words = (chart.data.title ?? "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["chart"];
  return `${[...words.join("-")].slice(0, MAX_CHARACTERS).join("")}.${extension}`;
}
