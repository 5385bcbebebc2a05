import { type Fault, quote } from "../../core/refusal.ts";
import type { Caution, ChartType, Rule } from "../chart-type.ts";
import { cycleIn, type FlowNode, nodesOf } from "../flow-graph.ts";
import { exactNumber, shortNumber } from "../format.ts";
import { inset } from "../parts/box.ts";
import { colorAt } from "../parts/color.ts";
import { keysOf } from "../parts/keys.ts";
import { FONT_SIZE, LINE_HEIGHT, widest, wrap } from "../parts/text.ts";
import { tooltip } from "../parts/tooltip.ts";
import { WORDS } from "../words.ts";

const NODE_WIDTH = 12;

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

function columnSizes(nodes: FlowNode[]): number[] {
  const sizes: number[] = [];
  for (const { depth = 0 } of nodes) sizes[depth] = (sizes[depth] ?? 0) + 1;
  return sizes;
}

export const sankeyChart: ChartType = {
  takes: "flows",
  rules: [positiveFlows, noCycle],
  cautions: [unbalancedNode],
  height: ({ flows = [] }) => Math.max(...columnSizes(nodesOf(flows))) * 44,
  draw(scene) {
    const { data, style, language, box } = scene;
    const { flows = [] } = data;
    const words = WORDS[language];
    const nodes = nodesOf(flows);
    const keys = keysOf(nodes.map(({ name }) => name));
    const keyOf = new Map(nodes.map(({ name }, index) => [name, keys[index]]));
    const merging = new Set(nodes.filter(({ sources }) => sources.length > 1).map(({ name }) => name));
    const columns = columnSizes(nodes);
    const room = Math.min(180, box.width / columns.length - NODE_WIDTH - 10);
    const labels = nodes.map(
      ({ name, inflow, outflow }) => `${wrap(name, room, 2)}\n${shortNumber(Math.max(inflow, outflow), language)}`,
    );
    const largest = Math.max(...flows.map(({ value }) => value));
    const lastLabels = labels.filter((_, index) => nodes[index]?.depth === columns.length - 1);
    return {
      tooltip: tooltip(scene, "item", ({ dataType, dataIndex }) => {
        if (dataType === "edge") {
          const { source, target, value = 0 } = flows[dataIndex] ?? {};
          return { head: `${source} → ${target}`, rows: [{ name: words.value, value: exactNumber(value) }] };
        }
        const { name = "", inflow = 0, outflow = 0 } = nodes[dataIndex] ?? {};
        const sums = [[words.inflow, inflow] as const, [words.outflow, outflow] as const].filter(
          ([, total]) => total > 0,
        );
        return { head: name, rows: sums.map(([side, total]) => ({ name: side, value: exactNumber(total) })) };
      }),
      series: {
        type: "sankey",
        ...inset(box, { top: 12, bottom: 16, right: widest(lastLabels) + 6 }),
        nodeAlign: "left",
        nodeWidth: NODE_WIDTH,
        nodeGap: Math.min(34, box.height / Math.max(...columns) / 1.6),
        draggable: false,
        emphasis: { focus: "adjacency" },
        lineStyle: { opacity: 0.28 },
        label: {
          color: style.text,
          fontSize: FONT_SIZE,
          lineHeight: LINE_HEIGHT - 1,
          formatter: ({ dataIndex }: { dataIndex: number }) => labels[dataIndex] ?? "",
        },
        labelLayout: { hideOverlap: true },
        data: keys.map((name, index) => ({ name, itemStyle: { color: colorAt(style, index) } })),
        links: flows.map(({ source, target, value }) => ({
          source: keyOf.get(source),
          target: keyOf.get(target),
          value: value / largest,
          // Flows that merge are told apart by where they come from, and those that split by where they go.
          lineStyle: { color: merging.has(target) ? "source" : "target" },
        })),
      },
    };
  },
};
