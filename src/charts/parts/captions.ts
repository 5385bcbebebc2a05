import type { TitleComponentOption } from "echarts";
import type { Box, Scene } from "../chart-type.ts";
import { centerOf, inset } from "./box.ts";
import { LINE_HEIGHT, lineCount, note, wrap } from "./text.ts";

interface Captions {
  left?: string;
  right?: string;
  below?: string;
}

/** "Revenue, Net profit" and "(USD million)". */
const NAME_AND_UNIT = /^(.+?)\s*([(（][^()（）]+[)）])$/;

/** A caption on two lines. When that cuts it short, its unit gets a line of its own. */
function fitted(caption: string, width: number): string {
  const whole = wrap(caption, width, 2);
  const [, name = "", unit] = NAME_AND_UNIT.exec(caption) ?? [];
  return unit && whole.endsWith("…") ? `${wrap(name, width, 2)}\n${wrap(unit, width, 1)}` : whole;
}

/** Axis names, all horizontal: above the left and right axes, and beneath the bottom one. */
export function placeCaptions(scene: Scene, box: Box, captions: Captions): { texts: TitleComponentOption[]; box: Box } {
  const room = captions.left && captions.right ? box.width / 2 - 8 : box.width;
  const left = fitted(captions.left ?? "", room);
  const right = fitted(captions.right ?? "", room);
  const below = fitted(captions.below ?? "", box.width);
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
