import type { TitleComponentOption } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { centerOf, inset } from "./box.ts";
import { LINE_HEIGHT, lineCount, note, wrap } from "./text.ts";

interface Captions {
  left?: string;
  right?: string;
  below?: string;
}

/** Axis names, all horizontal: above the left and right axes, and beneath the bottom one. */
export function placeCaptions(scene: Scene, box: Box, captions: Captions): { texts: TitleComponentOption[]; box: Box } {
  const room = captions.left && captions.right ? box.width / 2 - 8 : box.width;
  const left = wrap(captions.left ?? "", room, 2);
  const right = wrap(captions.right ?? "", room, 2);
  const below = wrap(captions.below ?? "", box.width, 2);
  const aboveHeight = Math.max(lineCount(left), lineCount(right)) * LINE_HEIGHT;
  const belowHeight = lineCount(below) * LINE_HEIGHT;
  return {
    texts: [
      note(scene, left, { left: box.left, top: box.top }),
      note(scene, right, { left: box.left + box.width, top: box.top, textAlign: "right" }),
      note(scene, below, { left: centerOf(box)[0], top: box.top + box.height - belowHeight, textAlign: "center" }),
    ].filter(({ text }) => text),
    box: inset(box, { top: aboveHeight ? aboveHeight + 16 : 8, bottom: belowHeight && belowHeight + 6 }),
  };
}
