import type { ChartType } from "../chart-type.ts";
import { seriesAt, sum } from "../dataset.ts";
import { shortNumber, withUnit } from "../format.ts";
import { drawRound, ROUND } from "../parts/slices.ts";
import { note } from "../parts/text.ts";
import { WORDS } from "../words.ts";

export const donutChart: ChartType = {
  ...ROUND,
  draw(scene) {
    const { data, language, style } = scene;
    const drawing = drawRound(scene, 0.58);
    const [left, middle] = drawing.series.center as [number, number];
    const { values, unit } = seriesAt(data, 0);
    const place = { left, textAlign: "center" } as const;
    const total = note(scene, withUnit(shortNumber(sum(values), language), unit), { ...place, top: middle });
    return {
      ...drawing,
      title: [
        ...(drawing.title ?? []),
        note(scene, WORDS[language].total, { ...place, top: middle - 20 }),
        { ...total, textStyle: { color: style.text, fontSize: 18, fontWeight: "bold" } },
      ],
    };
  },
};
