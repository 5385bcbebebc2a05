/** Places a Sankey chart's nodes in columns, and its flows between them. */
import type { Box } from "./chart-type.ts";
import type { FlowNode } from "./flow-graph.ts";
import type { Flow } from "./model.ts";

export const NODE_WIDTH = 12;
const [MIN_NODE_GAP, MAX_NODE_GAP] = [36, 80];

/** A flow's band: where its top edge leaves the source and reaches the target. */
export interface Band {
  from: [x: number, y: number];
  to: [x: number, y: number];
  thickness: number;
}

const sizeOf = ({ inflow, outflow }: FlowNode): number => Math.max(inflow, outflow);
const total = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

/** The nodes of each column. One with no inflow stands just before its first target, so that its flow is short. */
export function columnsOf(nodes: FlowNode[]): FlowNode[][] {
  const columns: FlowNode[][] = [];
  for (const node of nodes) {
    const depth =
      node.sources.length > 0 ? (node.depth ?? 0) : Math.min(...node.targets.map((each) => each.depth ?? 1)) - 1;
    columns[depth] ??= [];
    columns[depth].push(node);
  }
  return columns;
}

/** `fill` is the share of the height that the fullest column may take, which leaves the rest for names. */
function placeNodes(nodes: FlowNode[], box: Box, fill: number): { boxes: Map<string, Box>; scale: number } {
  const columns = columnsOf(nodes);
  const leastGap = Math.min(MIN_NODE_GAP, box.height / Math.max(...columns.map(({ length }) => length)) / 1.6);
  const scales = columns.map((column) => (box.height - (column.length - 1) * leastGap) / total(column.map(sizeOf)));
  const scale = Math.min(...scales, Number.MAX_VALUE) * fill;
  const boxes = new Map<string, Box>();

  for (const [index, column] of columns.entries()) {
    // Nodes follow the height of their sources, so that few flows cross. Those without one go last.
    const levelOf = ({ sources }: FlowNode): number =>
      sources.length > 0
        ? total(sources.map(({ name }) => boxes.get(name)?.top ?? 0)) / sources.length
        : Number.MAX_VALUE;
    const levels = new Map(column.map((node) => [node, levelOf(node)]));
    const spare = box.height - total(column.map(sizeOf)) * scale;
    const gap = Math.min(MAX_NODE_GAP, (spare * fill) / Math.max(1, column.length - 1));
    const left = box.left + (index * (box.width - NODE_WIDTH)) / Math.max(1, columns.length - 1);
    let top = box.top + (spare - gap * (column.length - 1)) / 2;
    for (const node of column.toSorted((a, b) => (levels.get(a) ?? 0) - (levels.get(b) ?? 0))) {
      boxes.set(node.name, { left, top, width: NODE_WIDTH, height: sizeOf(node) * scale });
      top += sizeOf(node) * scale + gap;
    }
  }
  return { boxes, scale };
}

/** A box for each node and a band for each flow, in their own order. */
export function layOutFlows(nodes: FlowNode[], flows: Flow[], box: Box, fill: number): { boxes: Box[]; bands: Band[] } {
  const { boxes, scale } = placeNodes(nodes, box, fill);
  const boxOf = (name: string): Box => boxes.get(name) ?? box;

  /** Where each flow meets one of its nodes. At a node, flows are stacked in the order of their other ends. */
  const topsAt = (end: "source" | "target", otherEnd: "source" | "target"): Map<Flow, number> => {
    const used = new Map<string, number>();
    const tops = new Map<Flow, number>();
    for (const flow of flows.toSorted((a, b) => boxOf(a[otherEnd]).top - boxOf(b[otherEnd]).top)) {
      const offset = used.get(flow[end]) ?? 0;
      tops.set(flow, boxOf(flow[end]).top + offset);
      used.set(flow[end], offset + flow.value * scale);
    }
    return tops;
  };
  const [starts, ends] = [topsAt("source", "target"), topsAt("target", "source")];
  return {
    boxes: nodes.map(({ name }) => boxOf(name)),
    bands: flows.map((flow) => ({
      from: [boxOf(flow.source).left + NODE_WIDTH, starts.get(flow) ?? 0],
      to: [boxOf(flow.target).left, ends.get(flow) ?? 0],
      thickness: flow.value * scale,
    })),
  };
}
