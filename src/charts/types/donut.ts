import type { ChartType } from "../chart-type.ts";
import { seriesAt, sum } from "../dataset.ts";
import { shortNumbers } from "../format.ts";
import { drawRound, ROUND } from "../parts/round.ts";
import { note, shorten } from "../parts/text.ts";
import { WORDS } from "../words.ts";

const HOLE = 0.58;

export const donutChart: ChartType = {
  ...ROUND,
  draw(scene) {
    const { data, language, style, view } = scene;
    const words = WORDS[language];
    const { center, radius, texts = [], ...drawing } = drawRound(scene, HOLE);
    const [left, middle] = center;
    const { values, unit } = seriesAt(data, 0);
    const centred = (text: string, top: number) => note(scene, text, { left, top, textAlign: "center" });
    const total = centred(shortNumbers(language, unit)(sum(values)), middle - 9);
    return {
      ...drawing,
      texts: [
        ...texts,
        centred(view.hidden?.length ? words.totalShown : words.total, middle - 28),
        { ...total, textStyle: { color: style.text, fontSize: 18, fontWeight: "bold" } },
        ...(unit && unit !== "%" ? [centred(shorten(unit, radius * HOLE * 1.6), middle + 13)] : []),
      ],
    };
  },
};
