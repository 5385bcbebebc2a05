import type { Box } from "../chart-type.ts";

const MIN_SIZE = 20;

export function inset(box: Box, { left = 0, top = 0, right = 0, bottom = 0 }): Box {
  return {
    left: box.left + left,
    top: box.top + top,
    width: Math.max(MIN_SIZE, box.width - left - right),
    height: Math.max(MIN_SIZE, box.height - top - bottom),
  };
}

export function centerOf(box: Box): [x: number, y: number] {
  return [box.left + box.width / 2, box.top + box.height / 2];
}

export function isNarrow({ width }: { width: number }): boolean {
  return width < 520;
}
