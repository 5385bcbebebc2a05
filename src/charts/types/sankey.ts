import { type Fault, quote } from "../../core/refusal.ts";
import type { Box, Caution, ChartType, Points, Rule, Scene } from "../chart-type.ts";
import { cycleIn, type FlowNode, nodesOf } from "../flow-graph.ts";
import { type Band, columnsOf, layOutFlows, NODE_WIDTH } from "../flow-layout.ts";
import { axisCaption, exactNumber, shortNumbers, withUnit } from "../format.ts";
import { inset, isNarrow } from "../parts/box.ts";
import { placeCaptions } from "../parts/captions.ts";
import { colorAt } from "../parts/color.ts";
import { leaderLine, type PlacedLabel, placeLabels } from "../parts/place-labels.ts";
import { rectangle, type Shape, shapeSeries, textShape } from "../parts/shapes.ts";
import { LINE_HEIGHT, lineCount, widest, widestWord, wrap } from "../parts/text.ts";
import { WORDS } from "../words.ts";

/** Of more nodes than this, only the largest are named on the chart. */
const MAX_NAMED_NODES = 80;
const MAX_NAME_WIDTH = 180;
const MAX_HEIGHT = 2400;

const positiveFlows: Rule = ({ flows = [] }) => {
  const faults = flows.flatMap(({ source, target, value }, index): Fault | [] =>
    value < 0
      ? {
          error: `Parameter 'values' has the negative value ${value} at index ${index} (${quote(source)} to ${quote(target)}).`,
          suggestion: "A flow cannot be negative: swap its source and target, and send the positive amount.",
        }
      : [],
  );
  if (flows.some(({ value }) => value !== 0)) return faults;
  return [{ error: "Every one of 'values' is zero.", suggestion: "Send at least one flow above zero." }];
};

const noCycle: Rule = ({ flows = [] }) => {
  const cycle = cycleIn(nodesOf(flows)).map(quote);
  if (cycle.length === 0) return [];
  const shown = cycle.length > 12 ? [...cycle.slice(0, 10), "...", cycle.at(-1)] : cycle;
  return [
    {
      error: `Parameters 'sources' and 'targets' form a cycle: ${shown.join(" -> ")}.`,
      suggestion: "Flows must run one way. Remove one of these flows, or give the later stage a name of its own.",
    },
  ];
};

const unbalancedNode: Caution = ({ flows = [] }) => {
  const node = nodesOf(flows).find(
    ({ inflow, outflow }) => inflow > 0 && outflow > 0 && Math.abs(inflow - outflow) > inflow / 100,
  );
  return node
    ? [`${quote(node.name)} takes in ${node.inflow} but gives out ${node.outflow}. Add a flow for the difference.`]
    : [];
};

/** Each node's name and amount. A name is as wide as its column, or wider if a word would otherwise be cut. */
function labelsOf({ data, language, box }: Scene, nodes: FlowNode[]): string[] {
  const room = box.width / columnsOf(nodes).length - NODE_WIDTH - 10;
  const short = shortNumbers(language, data.flowUnit);
  const sizeOf = ({ inflow, outflow }: FlowNode): number => Math.max(inflow, outflow);
  const named = new Set(nodes.toSorted((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MAX_NAMED_NODES));
  return nodes.map((node) => {
    if (!named.has(node)) return "";
    const width = Math.min(
      MAX_NAME_WIDTH,
      box.width / 2.5,
      Math.max(room, widestWord(node.name), widest([node.name]) / 2.6),
    );
    return `${wrap(node.name, width, 5)}\n${short(sizeOf(node))}`;
  });
}

function bandShape({ from: [x1, y1], to: [x2, y2], thickness }: Band, fill: string): Shape {
  const middle = (x1 + x2) / 2;
  const [low1, low2] = [y1 + Math.max(thickness, 0.5), y2 + Math.max(thickness, 0.5)];
  const pathData = `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}V${low2}C${middle} ${low2} ${middle} ${low1} ${x1} ${low1}Z`;
  return { type: "path", shape: { pathData }, style: { fill, opacity: 0.28 }, emphasis: { style: { opacity: 0.55 } } };
}

function labelShapes(scene: Scene, text: string, node: Box, { box, isDetached }: PlacedLabel): Shape[] {
  const { text: fill, background, muted } = scene.style;
  // Lines of text line up on the side of their node.
  const isBefore = box.left + box.width <= node.left;
  const isCentred = !isBefore && box.left < node.left + node.width;
  const [align, share] = isBefore ? ["right", 1] : isCentred ? ["center", 0.5] : ["left", 0];
  const name = textShape(scene, text, [box.left + box.width * share, box.top], {
    fill,
    align,
    stroke: background,
    lineWidth: 2,
  });
  const leader: Shape = {
    type: "line",
    z2: 1,
    shape: leaderLine(node, box),
    style: { stroke: muted, lineWidth: 0.75 },
  };
  return isDetached ? [leader, name] : [name];
}

/** The nodes, and then the flows. */
function pointsOf({ data: { flows = [], flowUnit }, language }: Scene, nodes: FlowNode[]): Points {
  const words = WORDS[language];
  const row = (name: string, amount: number) => ({ name, value: withUnit(exactNumber(amount), flowUnit) });
  return {
    count: nodes.length + flows.length,
    tipAt(index) {
      const flow = flows[index - nodes.length];
      if (flow) return { head: `${flow.source} → ${flow.target}`, rows: [row(words.value, flow.value)] };
      const { name = "", inflow = 0, outflow = 0, sources = [], targets = [] } = nodes[index] ?? {};
      const inflows = sources.length > 0 ? [row(words.inflow, inflow)] : [];
      return { head: name, rows: targets.length > 0 ? [...inflows, row(words.outflow, outflow)] : inflows };
    },
  };
}

export const sankeyChart: ChartType = {
  takes: "flows",
  rules: [positiveFlows, noCycle],
  cautions: [unbalancedNode],
  height(scene, usual) {
    const nodes = nodesOf(scene.data.flows ?? []);
    const lines = Math.max(...labelsOf(scene, nodes).map(lineCount));
    const fullestColumn = Math.max(...columnsOf(nodes).map(({ length }) => length));
    const namesHeight = fullestColumn * (lines * LINE_HEIGHT + 14);
    return Math.min(MAX_HEIGHT, Math.max(usual, namesHeight + (isNarrow(scene.box) ? 280 : 120)));
  },
  draw(scene) {
    const { data, style } = scene;
    const { flows = [] } = data;
    const { texts, box } = placeCaptions(scene, scene.box, { left: axisCaption(data.yAxisNames?.[0], data.flowUnit) });
    const nodes = nodesOf(flows);
    const labels = labelsOf(scene, nodes);
    const lastColumn = new Set(columnsOf(nodes).at(-1));
    const right = widest(labels.filter((_, index) => lastColumn.has(nodes[index] as FlowNode))) + 6;
    const { boxes, bands } = layOutFlows(
      nodes,
      flows,
      inset(box, { top: 12, bottom: 16, right }),
      isNarrow(box) ? 0.7 : 1,
    );
    const marks = boxes.map((mark, index) => ({ mark, text: labels[index] ?? "" }));
    const placed = placeLabels(marks, { bounds: box, prefers: "right", mayDetach: true });

    const nodeShapes = marks.map(({ mark, text }, index) => {
      const bar = {
        ...rectangle({ ...mark, height: Math.max(1, mark.height) }, { fill: colorAt(style, index) }),
        z2: 1,
      };
      const label = placed[index];
      return label ? [bar, ...labelShapes(scene, text, mark, label)] : [bar];
    });
    const indexOf = new Map(nodes.map(({ name }, index) => [name, index]));
    const flowShapes = bands.map((band, index) => {
      const [source = 0, target = 0] = [flows[index]?.source, flows[index]?.target].map((name) =>
        indexOf.get(name ?? ""),
      );
      // Flows that merge are told apart by where they come from, and those that split by where they go.
      const merges = (nodes[target]?.sources.length ?? 0) > 1;
      return [bandShape(band, colorAt(style, merges ? source : target))];
    });
    return { texts, series: [shapeSeries([...nodeShapes, ...flowShapes])], points: pointsOf(scene, nodes) };
  },
};
