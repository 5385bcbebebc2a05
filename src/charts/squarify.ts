/** The squarified treemap layout of Bruls, Huizing and van Wijk. Knowing the tiles lets a chart fit names to them. */
import type { Box } from "./chart-type.ts";

/** How far from square the worst tile of a strip is, given its first and last areas, their sum and the strip's length. */
function worstRatio(largest: number, smallest: number, total: number, length: number): number {
  return Math.max((length ** 2 * largest) / total ** 2, total ** 2 / (length ** 2 * smallest));
}

/** A tile for each value, with an area in proportion to it. The values must be positive, the largest first. */
export function squarify(values: number[], box: Box): Box[] {
  const total = values.reduce((sum, value) => sum + value, 0);
  const areas = values.map((value) => (value / total) * box.width * box.height);
  const tiles: Box[] = [];
  let free = box;
  while (tiles.length < areas.length) {
    const isColumn = free.width >= free.height;
    const length = isColumn ? free.height : free.width;
    const [largest = 0] = areas.slice(tiles.length, tiles.length + 1);

    // A strip along the shorter side takes tiles for as long as that makes them squarer.
    const strip = [largest];
    let stripArea = largest;
    for (let next = tiles.length + 1; next < areas.length; next++) {
      const area = areas[next] ?? 0;
      const now = worstRatio(largest, strip.at(-1) ?? 0, stripArea, length);
      if (worstRatio(largest, area, stripArea + area, length) > now) break;
      strip.push(area);
      stripArea += area;
    }

    const thickness = length > 0 ? stripArea / length : 0;
    let offset = 0;
    for (const area of strip) {
      const extent = stripArea > 0 ? (area / stripArea) * length : 0;
      tiles.push(
        isColumn
          ? { left: free.left, top: free.top + offset, width: thickness, height: extent }
          : { left: free.left + offset, top: free.top, width: extent, height: thickness },
      );
      offset += extent;
    }
    free = isColumn
      ? { ...free, left: free.left + thickness, width: Math.max(0, free.width - thickness) }
      : { ...free, top: free.top + thickness, height: Math.max(0, free.height - thickness) };
  }
  return tiles;
}
