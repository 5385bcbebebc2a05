/** Joins the drawings of a chart's panels into one ECharts option, in which axes and series are numbered throughout. */
import type { EChartsOption, SeriesOption } from "echarts";
import type { Drawing, Scene } from "../chart-type.ts";
import type { ZoomAxis } from "../model.ts";
import { zoomComponents } from "./zoom.ts";

export interface CombinedPanel extends Pick<Drawing, "points" | "grid" | "zoom"> {
  /** The indexes of its first series and its first axes in the whole option. */
  first: Record<ZoomAxis | "series", number>;
}

interface Combined {
  option: EChartsOption;
  series: SeriesOption[];
  panels: CombinedPanel[];
}

/** The parts of a series that refer to other components. */
interface References {
  xAxisIndex?: number;
  yAxisIndex?: number;
  stack?: string;
}

const asList = <Item>(items: Item | Item[] | undefined): Item[] => [items ?? []].flat() as Item[];

function renumbered(
  series: SeriesOption,
  { grid, polar }: Drawing,
  { first }: CombinedPanel,
  panel: number,
): SeriesOption {
  if (polar) return { ...series, polarIndex: panel } as SeriesOption;
  if (!grid) return series;
  const { xAxisIndex = 0, yAxisIndex = 0, stack } = series as References;
  return {
    ...series,
    xAxisIndex: first.x + xAxisIndex,
    yAxisIndex: first.y + yAxisIndex,
    // ECharts would pile up series of the same stack even across panels.
    ...(stack && { stack: `${stack} of panel ${panel}` }),
  } as SeriesOption;
}

export function combine(scene: Scene, drawings: Drawing[]): Combined {
  const series: SeriesOption[] = [];
  const next = { x: 0, y: 0 };
  const panels = drawings.map((drawing, index): CombinedPanel => {
    const panel = {
      points: drawing.points,
      grid: drawing.grid,
      zoom: drawing.zoom,
      first: { ...next, series: series.length },
    };
    series.push(...drawing.series.map((each) => renumbered(each, drawing, panel, index)));
    next.x += asList(drawing.xAxis).length;
    next.y += asList(drawing.yAxis).length;
    return panel;
  });
  const gather = (name: keyof Drawing, linkOf: (index: number) => object = () => ({})): object[] =>
    drawings.flatMap((drawing, index) => asList<object>(drawing[name]).map((part) => ({ ...part, ...linkOf(index) })));
  const components = {
    grid: gather("grid"),
    xAxis: gather("xAxis", (gridIndex) => ({ gridIndex })),
    yAxis: gather("yAxis", (gridIndex) => ({ gridIndex })),
    polar: gather("polar"),
    angleAxis: gather("angleAxis", (polarIndex) => ({ polarIndex })),
    radiusAxis: gather("radiusAxis", (polarIndex) => ({ polarIndex })),
    visualMap: gather("visualMap", (index) => ({ seriesIndex: panels[index]?.first.series })),
    dataZoom: zoomComponents(scene, panels),
  };
  const option = Object.fromEntries(Object.entries(components).filter(([, parts]) => parts.length > 0));
  return { option, series, panels };
}
