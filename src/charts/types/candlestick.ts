import { quote } from "../../core/refusal.ts";
import type { ChartType, Rule } from "../chart-type.ts";
import { categoriesOf, extentOf, unitsOf, valuesOf } from "../dataset.ts";
import type { Dataset } from "../model.ts";
import { mix } from "../parts/color.ts";
import { drawColumns } from "../parts/columns.ts";
import { linesHeight } from "../parts/series-plot.ts";
import { valueRow } from "../parts/tooltip.ts";
import { pointsLeftOut } from "../rules/cautions.ts";
import { placeOf, someWholePoint } from "../rules/value-rules.ts";

type Candle = [open: number, high: number, low: number, close: number];

const ORDER = "Send the rows in the order open, high, low, close.";
const ROW_NAMES = [/^open|^[开開][盘盤]/i, /^high|^最高/i, /^low|^最低/i, /^clos|^收[盘盤]/i];
const [GREEN, RED] = ["#12967f", "#d9482b"];

function candlesOf(data: Dataset): (Candle | undefined)[] {
  return categoriesOf(data).map((_, index) => {
    const candle = data.series.map(({ values }) => values[index] ?? null);
    return candle.includes(null) ? undefined : (candle as Candle);
  });
}

const rowsInOrder: Rule = ({ series }) =>
  series.flatMap(({ name }, row) =>
    ROW_NAMES.some((pattern, position) => position !== row && pattern.test(name))
      ? {
          error: `Row ${row} of 'series_data' is named ${quote(name)}, which belongs in another row.`,
          suggestion: ORDER,
        }
      : [],
  );

const possibleCandles: Rule = (data) =>
  candlesOf(data).flatMap((candle, index) => {
    if (!candle) return [];
    const [open, high, low, close] = candle;
    if (low <= Math.min(open, close) && high >= Math.max(open, close)) return [];
    const problem =
      low > high
        ? `its low ${low} above its high ${high}`
        : `its open ${open} or close ${close} outside its low ${low} and high ${high}`;
    return { error: `In 'series_data', the candle at ${placeOf(data, index)} has ${problem}.`, suggestion: ORDER };
  });

export const candlestickChart: ChartType = {
  takes: "table",
  rows: ["open", "high", "low", "close"],
  rules: [rowsInOrder, possibleCandles, someWholePoint],
  height: linesHeight,
  cautions: [pointsLeftOut],
  draw(scene) {
    const { data, style, language } = scene;
    const categories = categoriesOf(data);
    const candles = candlesOf(data);
    // Chinese markets show a rise in red. A rise is also hollow, for readers who cannot tell the two colours apart.
    const [rise, fall] = language === "zh" ? [RED, GREEN] : [GREEN, RED];
    const extent = extentOf(valuesOf(data.series));
    return drawColumns(scene, {
      categories,
      measures: [{ extent, fromZero: false, name: data.yAxisNames?.[0], unit: unitsOf(data.series)[0] }],
      canTurn: false,
      gaps: candles.flatMap((candle, index) => (candle ? [] : index)),
      marks: () => [
        {
          type: "candlestick",
          // ECharts takes open, close, low, high.
          data: candles.map((candle) => (candle ? [candle[0], candle[3], candle[2], candle[1]] : ["-", "-", "-", "-"])),
          barMaxWidth: 28,
          itemStyle: { color: mix(style.background, rise, 0.1), borderColor: rise, color0: fall, borderColor0: fall },
        },
      ],
      tipAt: (index) => ({
        head: categories[index] ?? "",
        rows: data.series.map((series) => valueRow(scene, series, index)),
      }),
    });
  },
};
