import type { Box, ChartType, Scene } from "../chart-type.ts";
import { seriesAt, sum } from "../dataset.ts";
import { percentOf, shortNumbers } from "../format.ts";
import { inset } from "../parts/box.ts";
import { inkOn } from "../parts/color.ts";
import { rectangle, shapeSeries, textShape } from "../parts/shapes.ts";
import { placeMeasure, type Slice, slicePoints, slicesOf } from "../parts/slices.ts";
import { LINE_HEIGHT, lineCount, note, shorten, widest, wrap } from "../parts/text.ts";
import { gapsLeftOut, totalAmongSlices } from "../rules/cautions.ts";
import { LIMITS } from "../rules/limits.ts";
import { atMostCategories, noNegatives, notAllZero } from "../rules/value-rules.ts";
import { squarify } from "../squarify.ts";
import { WORDS } from "../words.ts";

const PADDING = 5;
const MAX_KEY_ENTRIES = 30;
const KEY_COLUMN_WIDTH = 280;

interface Tile {
  slice: Slice;
  box: Box;
  /** Its whole name with its figures, or its number in the key; empty when neither fits. */
  text: string;
  /** Its line in the key beneath the tiles, when its name does not fit on it. */
  keyEntry?: string;
}

const keyColumns = ({ box }: Scene): number => Math.max(1, Math.floor(box.width / KEY_COLUMN_WIDTH));

function fits(text: string, { width, height }: Box): boolean {
  return widest([text]) + 2 * PADDING <= width + 0.01 && lineCount(text) * LINE_HEIGHT + PADDING <= height;
}

/** The tiles, the largest first. A name is never cut to fit a tile: the tile gets a number, and the key has the name. */
function tilesOf(scene: Scene, box: Box): Tile[] {
  const slices = slicesOf(scene).sort((a, b) => b.value - a.value);
  const total = sum(slices.map(({ value }) => value));
  const boxes = squarify(
    slices.flatMap(({ value }) => value || []),
    box,
  );
  const short = shortNumbers(scene.language, seriesAt(scene.data, 0).unit);
  const entryWidth = box.width / keyColumns(scene) - 10;
  let keyed = 0;
  return slices.map((slice, index) => {
    const tile = boxes[index] ?? { ...box, width: 0, height: 0 };
    const [amount, share] = [short(slice.value), percentOf(slice.value, total)];
    const name = fits("…", tile) ? wrap(slice.label, tile.width - 2 * PADDING, 4) : "…";
    const wordings = name.includes("…")
      ? []
      : [`${name}\n${amount} · ${share}`, `${name}\n${amount}\n${share}`, `${name}\n${share}`];
    const text = wordings.find((wording) => fits(wording, tile));
    if (text) return { slice, box: tile, text };

    keyed++;
    if (keyed > MAX_KEY_ENTRIES) return { slice, box: tile, text: "" };
    const [number, figures] = [`${keyed}`, `  ${amount} · ${share}`];
    const keyEntry = `${shorten(`${number}. ${slice.label}`, entryWidth - widest([figures]))}${figures}`;
    return { slice, box: tile, text: fits(number, tile) ? number : "", keyEntry };
  });
}

function keyOf({ language }: Scene, tiles: Tile[]): string[] {
  const entries = tiles.flatMap(({ keyEntry }) => keyEntry ?? []);
  const unnamed = tiles.filter(({ text, keyEntry }) => !text && !keyEntry).length;
  return unnamed > 0 ? [...entries, WORDS[language].more(unnamed)] : entries;
}

function keyHeight(scene: Scene, tiles: Tile[]): number {
  const rows = Math.ceil(keyOf(scene, tiles).length / keyColumns(scene));
  return rows && rows * LINE_HEIGHT + 8;
}

/** Room for the key shrinks the tiles, which may send more names to the key. So it grows until it is enough. */
function tilesAboveKey(scene: Scene, box: Box): { tiles: Tile[]; room: number } {
  for (let room = 0; ; room += LINE_HEIGHT) {
    const tiles = tilesOf(scene, inset(box, { bottom: room }));
    const needed = keyHeight(scene, tiles);
    if (needed <= room) return { tiles, room };
    room = Math.max(room, needed - LINE_HEIGHT);
  }
}

export const treemapChart: ChartType = {
  takes: "table",
  rows: ["the tiles"],
  addsUp: true,
  rules: [noNegatives, notAllZero, atMostCategories(LIMITS.tiles)],
  cautions: [gapsLeftOut, totalAmongSlices],
  height: (scene, usual) => usual + 60 + keyHeight(scene, tilesOf(scene, { ...scene.box, height: usual })),
  draw(scene) {
    const { texts, box } = placeMeasure(scene);
    const { tiles, room } = tilesAboveKey(scene, box);
    const [key, columns] = [keyOf(scene, tiles), keyColumns(scene)];
    const rows = Math.ceil(key.length / columns);
    const keyTexts = key.map((entry, index) =>
      note(scene, entry, {
        left: box.left + (Math.floor(index / rows) * box.width) / columns,
        top: box.top + box.height - room + 8 + (index % rows) * LINE_HEIGHT,
      }),
    );
    const border = { stroke: scene.style.background, lineWidth: tiles.length > 200 ? 0.5 : 2 };
    const shapes = tiles.map(({ slice, box: tile, text }) => [
      rectangle(tile, { fill: slice.color, ...border }),
      ...(text
        ? [textShape(scene, text, [tile.left + PADDING, tile.top + PADDING - 1], { fill: inkOn(slice.color) })]
        : []),
    ]);
    return {
      texts: [...texts, ...keyTexts],
      series: [shapeSeries(shapes)],
      points: slicePoints(
        scene,
        tiles.map(({ slice }) => slice),
      ),
    };
  },
};
