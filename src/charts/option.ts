/** Lays a chart out: heading, legend, one panel or several, notes and source. Pure, so browser and Worker draw alike. */
import type { EChartsOption, TitleComponentOption } from "echarts";
import type { ChartType, DrawnData, Scene } from "./chart-type.ts";
import { hasValues, unitsOf } from "./dataset.ts";
import { captionOf } from "./format.ts";
import type { Chart, View } from "./model.ts";
import { notesOf } from "./notes.ts";
import { drawnData, panelsOf } from "./panels.ts";
import { inset, isNarrow } from "./parts/box.ts";
import { type CombinedPanel, combine } from "./parts/combine.ts";
import { frame } from "./parts/frame.ts";
import {
  hiddenEntriesSeries,
  type LegendEntry,
  legendEntries,
  type PlacedLegend,
  placeLegend,
} from "./parts/legend.ts";
import { FONT_SIZE, note, shorten } from "./parts/text.ts";
import { tooltip } from "./parts/tooltip.ts";
import { isSequence } from "./sequence.ts";
import { styleOf } from "./templates.ts";
import { typeOf } from "./types/index.ts";
import { listOf, WORDS } from "./words.ts";

const MAX_HEIGHT = 6400;
const PANEL_HEIGHT = 200;
/** The room above a panel for its heading, and below it before the next. */
const [PANEL_HEADING, PANEL_GAP] = [22, 10];
const MAX_HIDDEN_NAMED = 12;

export interface Layout {
  option: EChartsOption;
  panels: CombinedPanel[];
  legend: LegendEntry[];
}

/** Everything around the panels, and what each panel is to show. */
interface Arrangement {
  scene: Scene;
  entries: LegendEntry[];
  texts: TitleComponentOption[];
  legend: PlacedLegend;
  panels: { scene: Scene; height: number }[];
}

/** Hidden series and slices are taken out before a type draws, so its totals, shares and labels follow what is shown. */
function withoutHidden(data: DrawnData, type: ChartType, hidden: LegendEntry[]): DrawnData {
  if (hidden.length === 0) return data;
  if (type.legend !== "slices") {
    return { ...data, series: data.series.filter(({ key }) => !hidden.some((entry) => entry.key === key)) };
  }
  const indexes = new Set(hidden.map(({ index }) => index));
  const series = data.series.map((each) => ({
    ...each,
    values: each.values.map((value, index) => (indexes.has(index) ? null : value)),
  }));
  return { ...data, series };
}

function arrange(chart: Chart, view: View): Arrangement {
  const { language } = chart;
  const words = WORDS[language];
  const type = typeOf(chart);
  const style = styleOf(chart.template, view.dark);
  const data = drawnData(chart.data, type, style);
  const margin = isNarrow(view) ? 12 : 20;
  const whole = { left: 0, top: 0, width: view.width, height: view.height };
  const box = inset(whole, { left: margin, top: margin, right: margin, bottom: margin - 4 });
  const scene: Scene = { data, language, style, view, box, isPanel: false, isSequence: isSequence(data) };

  const entries = legendEntries(scene, type);
  const hidden = entries.filter(({ isHidden }) => isHidden);
  const hiddenNames = listOf(
    hidden.map(({ name }) => name),
    MAX_HIDDEN_NAMED,
    language,
  );
  const hiddenNote = (type.addsUp ? words.hiddenParts : words.hiddenSeries)(hiddenNames);
  const framed = frame(scene, [...(hidden.length > 0 ? [hiddenNote] : []), ...notesOf(chart)]);

  const allPanels = panelsOf(data, type);
  const isPanel = allPanels.length > 1;
  const scenes = allPanels
    .map((panel) => ({ ...scene, box: framed.box, isPanel, data: withoutHidden(panel, type, hidden) }))
    .filter((panel) => panel.data.series.length > 0 || panel.data.flows);
  const needsNoLegend = view.still && scenes.every((panel) => type.isSelfLabelled?.(panel));
  const legend = placeLegend({ ...scene, box: framed.box }, needsNoLegend ? [] : entries);

  const usual = isPanel ? PANEL_HEIGHT : Math.min(460, Math.max(340, view.width * 0.48));
  const surroundings = isPanel ? PANEL_HEADING + PANEL_GAP : 0;
  const panels = scenes.map((each) => ({ scene: each, height: (type.height?.(each, usual) ?? usual) + surroundings }));
  return { scene, entries, texts: [...framed.texts, ...legend.texts], legend, panels };
}

function panelHeading(scene: Scene): TitleComponentOption {
  const { data, language, style, box } = scene;
  const names = data.series.filter(hasValues).map(({ name }) => name);
  const [unit] = unitsOf(data.series);
  // The unit comes first when the names are too long to leave room for it.
  const named = captionOf(listOf(names, 3, language), unit);
  const room = box.width / 1.1;
  const text = shorten(named, room) === named || !unit ? shorten(named, room) : shorten(`${unit} · ${named}`, room);
  const heading = note(scene, text, { left: box.left, top: box.top + 4 });
  return { ...heading, textStyle: { color: style.text, fontSize: FONT_SIZE, fontWeight: "bold" } };
}

export function layOut(chart: Chart, view: View): Layout {
  const { scene, entries, texts, legend, panels } = arrange(chart, view);
  const stretch = legend.box.height / panels.reduce((total, { height }) => total + height, 0);
  let { top } = legend.box;
  const drawings = panels.map(({ scene: panel, height }) => {
    const box = { ...legend.box, top, height: height * stretch };
    top += box.height;
    if (!panel.isPanel) return typeOf(chart).draw({ ...panel, box });
    texts.push(panelHeading({ ...panel, box }));
    return typeOf(chart).draw({ ...panel, box: inset(box, { top: PANEL_HEADING, bottom: PANEL_GAP }) });
  });

  const combined = combine(scene, drawings);
  const option: EChartsOption = {
    backgroundColor: scene.style.background,
    textStyle: { fontFamily: scene.style.font },
    animation: false,
    // A picture is taken once, so it cannot wait for marks that are drawn over several frames.
    ...(view.still && { progressive: 0 }),
    ...combined.option,
    series: [...combined.series, ...hiddenEntriesSeries(entries)],
    title: [...texts, ...drawings.flatMap((drawing) => drawing.texts ?? [])],
    legend: legend.legend,
    tooltip: tooltip(scene, combined.panels),
  };
  return { option, panels: combined.panels, legend: entries };
}

export function buildOption(chart: Chart, view: View): EChartsOption {
  return layOut(chart, view).option;
}

/** The height at which a chart reads well: greater for a long heading, many notes, many rows or several panels. */
export function preferredHeight(chart: Chart, view: Omit<View, "height">): number {
  const { legend, panels } = arrange(chart, { ...view, height: MAX_HEIGHT });
  const needed = panels.reduce((total, { height }) => total + height, MAX_HEIGHT - legend.box.height);
  return Math.round(Math.min(MAX_HEIGHT, needed));
}
