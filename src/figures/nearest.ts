import { distance } from "fastest-levenshtein";
import { type Figure, rowMetric } from "../core/figure.ts";
import { METRICS, namesOf } from "./metrics.ts";
import { distinct } from "./printed.ts";

const MAX_NEAREST = 5;
/** Past this share of differing characters, two names have nothing to do with each other. */
const MAX_DIFFERENCE = 0.5;

const keyOf = (label: string): string => rowMetric(label).slice("row:".length);

const METRIC_CANDIDATES = METRICS.flatMap((metric) => {
  const { english, chinese, aliases } = namesOf(metric);
  return [metric, english, chinese, ...aliases].map((name) => ({ key: keyOf(name), shown: metric as string }));
});

/** From 0 for the same name to 1 for nothing in common. A name that holds the other counts as near. */
function difference(typed: string, key: string): number {
  const share = distance(typed, key) / Math.max(typed.length, key.length, 1);
  return key.includes(typed) || (key.length > 1 && typed.includes(key)) ? share / 2 : share;
}

/** The standard metrics and the labels of these figures that are most like a name that matched none, nearest first. */
export function nearestNames(name: string, figures: Figure[]): string[] {
  const typed = keyOf(name);
  const rows = figures.filter(({ metric }) => metric.startsWith("row:"));
  const candidates = [...METRIC_CANDIDATES, ...rows.map(({ label }) => ({ key: keyOf(label), shown: `[${label}]` }))];
  const near = candidates
    .map(({ key, shown }) => ({ shown, difference: difference(typed, key) }))
    .filter((candidate) => candidate.difference <= MAX_DIFFERENCE)
    .sort((a, b) => a.difference - b.difference);
  return distinct(near.map(({ shown }) => shown)).slice(0, MAX_NEAREST);
}
