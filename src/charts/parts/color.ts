import type { Style } from "../templates.ts";

function channels(color: string): number[] {
  return [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
}

/** The colour that lies `share` of the way from one to the other. */
export function mix(from: string, to: string, share: number): string {
  const target = channels(to);
  const mixed = channels(from).map((value, index) => Math.round(value + ((target[index] ?? 0) - value) * share));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** Past the end of the palette its colours return, paler and then deeper. */
export function colorAt(style: Style, index: number): string {
  const color = style.colors[index % style.colors.length] ?? style.text;
  const round = Math.floor(index / style.colors.length) % 3;
  return round === 0 ? color : mix(color, round === 1 ? style.background : style.text, 0.4);
}

/** An sRGB channel as light, from 0 to 1. */
function linear(channel: number): number {
  return channel <= 10 ? channel / 255 / 12.92 : ((channel / 255 + 0.055) / 1.055) ** 2.4;
}

/** Black or white, whichever reads better on a fill. */
export function inkOn(fill: string): string {
  const [red = 0, green = 0, blue = 0] = channels(fill).map(linear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000000" : "#ffffff";
}
