import { tidy } from "./format.ts";
import type { Flow } from "./model.ts";

export interface FlowNode {
  name: string;
  inflow: number;
  outflow: number;
  sources: FlowNode[];
  targets: FlowNode[];
  /** Its column from the left; undefined on a cycle or downstream of one. */
  depth?: number;
}

/** The nodes that flows join, in the order of their first mention. */
export function nodesOf(flows: Flow[]): FlowNode[] {
  const byName = new Map<string, FlowNode>();
  const nodeNamed = (name: string): FlowNode => {
    const node = byName.get(name) ?? { name, inflow: 0, outflow: 0, sources: [], targets: [] };
    byName.set(name, node);
    return node;
  };
  for (const { source, target, value } of flows) {
    const [from, to] = [nodeNamed(source), nodeNamed(target)];
    from.outflow = tidy(from.outflow + value);
    to.inflow = tidy(to.inflow + value);
    from.targets.push(to);
    to.sources.push(from);
  }
  const nodes = [...byName.values()];
  const waiting = new Map(nodes.map((node) => [node, node.sources.length]));
  const ready = nodes.filter((node) => node.sources.length === 0);
  for (const node of ready) {
    node.depth = node.sources.reduce((deepest, source) => Math.max(deepest, (source.depth ?? 0) + 1), 0);
    for (const target of node.targets) {
      waiting.set(target, (waiting.get(target) ?? 0) - 1);
      if (waiting.get(target) === 0) ready.push(target);
    }
  }
  return nodes;
}

/** The names along one cycle, ending where they began; empty when there is none. */
export function cycleIn(nodes: FlowNode[]): string[] {
  const isStuck = ({ depth }: FlowNode): boolean => depth === undefined;
  const walked = new Set<FlowNode>();
  let node = nodes.find(isStuck);
  while (node && !walked.has(node)) {
    walked.add(node);
    node = node.sources.find(isStuck);
  }
  if (!node) return [];
  const upstream = [...walked];
  return [...upstream.slice(upstream.indexOf(node)), node].reverse().map(({ name }) => name);
}
