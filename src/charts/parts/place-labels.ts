/** Finds each label a place at its own mark, clear of the other labels and marks. */
import type { Box } from "../chart-type.ts";
import { centerOf } from "./box.ts";
import { LINE_HEIGHT, lineCount, widest } from "./text.ts";

export interface PlacedLabel {
  box: Box;
  /** It needs a line to its mark, since it stands away from it or near another. */
  isDetached: boolean;
}

type Line = Record<"x1" | "y1" | "x2" | "y2", number>;
type Direction = [x: number, y: number];

/** Above first, as on a scatter chart; or to the right first, as on a Sankey chart. */
const ABOVE_FIRST: Direction[] = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
];
const RIGHT_FIRST: Direction[] = [
  [1, 0],
  [0, -1],
  [0, 1],
  [-1, 0],
];
/** The directions between the sides, in even steps along the edge of a square. */
const SLANTS: Direction[] = [1, 0.5, 0.25, 0.75].flatMap((step) =>
  [1, -1].flatMap((side): Direction[] => [
    [side, -step],
    [side, step],
    [side * step, -1],
    [side * step, 1],
  ]),
);
const TOUCHING = 3;
const DISTANCES = [12, 24, 38, 54, 72, 92, 116, 144, 180, 220];
/** A label this near to another mark could be taken for that mark's. */
const AMBIGUOUS_DISTANCE = 5;

function overlap(a: Box, b: Box, margin: number): boolean {
  const meetsAcross = a.left < b.left + b.width + margin && b.left < a.left + a.width + margin;
  return meetsAcross && a.top < b.top + b.height + margin && b.top < a.top + a.height + margin;
}

/** Tests points along the line that are closer together than a line of text is high. */
function crosses({ x1, y1, x2, y2 }: Line, box: Box): boolean {
  const steps = Math.ceil(Math.hypot(x2 - x1, y2 - y1) / 5);
  for (let step = 1; step < steps; step++) {
    const point = { left: x1 + ((x2 - x1) * step) / steps, top: y1 + ((y2 - y1) * step) / steps, width: 0, height: 0 };
    if (overlap(point, box, 0)) return true;
  }
  return false;
}

/** The label's box at a distance from its mark, moved as far as it takes to stay inside the bounds. */
function beside(mark: Box, size: Pick<Box, "width" | "height">, [x, y]: Direction, distance: number, bounds: Box): Box {
  const [centerX, centerY] = centerOf(mark);
  const left = centerX + x * (mark.width / 2 + distance + size.width / 2) - size.width / 2;
  const top = centerY + y * (mark.height / 2 + distance + size.height / 2) - size.height / 2;
  return {
    ...size,
    left: Math.max(bounds.left, Math.min(left, bounds.left + bounds.width - size.width)),
    top: Math.max(bounds.top, Math.min(top, bounds.top + bounds.height - size.height)),
  };
}

interface Options {
  bounds: Box;
  prefers: "above" | "right";
  /** Whether a label may move away from its mark. With many labels, the lines would hide the marks. */
  mayDetach: boolean;
}

/** Labels are placed in order. One whose text is empty, or that finds no place, is undefined. */
export function placeLabels(
  labels: { text: string; mark: Box }[],
  { bounds, prefers, mayDetach }: Options,
): (PlacedLabel | undefined)[] {
  const sides = prefers === "above" ? ABOVE_FIRST : RIGHT_FIRST;
  const taken: Box[] = [];
  const leaders: Line[] = [];

  /** `clearance` is how far to keep from other marks, if at all. `isTidy` also keeps lines from crossing labels. */
  const place = (index: number, distances: number[], clearance?: number, isTidy = false): PlacedLabel | undefined => {
    const { text, mark } = labels[index] ?? {};
    if (!text || !mark) return undefined;
    const size = { width: widest([text]) + 2, height: lineCount(text) * LINE_HEIGHT };
    const isFree = (box: Box): boolean => !taken.some((other) => overlap(box, other, 1));
    const isClearOfMarks = (box: Box): boolean =>
      clearance === undefined || !labels.some((other, at) => overlap(box, other.mark, at === index ? 0 : clearance));
    const isClearOfLines = (box: Box): boolean =>
      !leaders.some((line) => crosses(line, box)) && !taken.some((other) => crosses(leaderLine(mark, box), other));
    for (const distance of distances) {
      const isDetached = distance > TOUCHING;
      for (const direction of isDetached ? [...sides, ...SLANTS] : sides) {
        const box = beside(mark, size, direction, distance, bounds);
        if (!isFree(box) || !isClearOfMarks(box) || (isTidy && !isClearOfLines(box))) continue;
        taken.push(box);
        if (isDetached) leaders.push(leaderLine(mark, box));
        return { box, isDetached };
      }
    }
    return undefined;
  };

  // Where labels stand to the right of their marks as a rule, the next mark to the right is no rival.
  const clearance = prefers === "right" ? 0 : AMBIGUOUS_DISTANCE;
  // Labels that can touch their marks do so, before any other takes that place from afar. Beside marks that overlap,
  // a label could belong to any of them, so it always gets a line.
  const isCrowded = (index: number): boolean =>
    mayDetach && labels.some(({ mark }, at) => at !== index && overlap(mark, labels[index]?.mark ?? mark, 0));
  const touching = labels.map(({ text }, index) =>
    text && !isCrowded(index) ? place(index, [TOUCHING], clearance) : undefined,
  );
  if (!mayDetach) return touching;

  // A crowd's labels are placed from the top down, so that lines seldom cross.
  const placed = [...touching];
  const fromTop = [...labels.entries()].sort(([, a], [, b]) => centerOf(a.mark)[1] - centerOf(b.mark)[1]);
  for (const [index] of fromTop) {
    placed[index] ??= place(index, DISTANCES, 2, true) ?? place(index, DISTANCES, 2) ?? place(index, DISTANCES);
  }
  return placed;
}

/** The shortest line from a mark's edge to its label's. */
export function leaderLine(mark: Box, label: Box): Line {
  const nearest = (box: Box, [x, y]: [number, number]): [number, number] => [
    Math.max(box.left, Math.min(x, box.left + box.width)),
    Math.max(box.top, Math.min(y, box.top + box.height)),
  ];
  const [x2, y2] = nearest(label, centerOf(mark));
  const [x1, y1] = nearest(mark, [x2, y2]);
  return { x1, y1, x2, y2 };
}
