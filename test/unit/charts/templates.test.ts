import { describe, expect, it } from "vitest";
import { inkOn } from "../../../src/charts/parts/color.ts";
import { styleOf, TEMPLATE_IDS } from "../../../src/charts/templates.ts";

const linear = (color) =>
  color.match(/\w\w/g).map((pair) => {
    const value = Number.parseInt(pair, 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });

/** The ratio of WCAG 2, which asks 4.5 of text and 3 of graphics. */
function contrast(...colors) {
  const [a, b] = colors.map(linear).map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
  return Math.max(a / b, b / a);
}

const STYLES = TEMPLATE_IDS.flatMap((id) => [false, true].map((dark) => ({ id, dark, style: styleOf(id, dark) })));

it("has at least five templates, no two alike", () => {
  expect(new Set(STYLES.map(({ style }) => style.colors.join())).size).toBe(STYLES.length);
  expect(TEMPLATE_IDS.length).toBeGreaterThanOrEqual(5);
});

describe.each(STYLES)("$id, dark: $dark", ({ style: { background, text, muted, colors } }) => {
  it("has readable text, links, and labels on every fill", () => {
    const pairs = [
      [text, background],
      [muted, background],
      [colors[0], background],
    ];
    pairs.push(...colors.map((fill) => [inkOn(fill), fill]));
    expect(pairs.filter((pair) => contrast(...pair) < 4.5)).toEqual([]);
  });

  it("has marks that stand out from the background", () => {
    expect(colors.filter((color) => contrast(color, background) < 3)).toEqual([]);
  });
});
