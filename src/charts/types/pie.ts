import type { ChartType } from "../chart-type.ts";
import { drawRound, ROUND } from "../parts/round.ts";

export const pieChart: ChartType = { ...ROUND, draw: (scene) => drawRound(scene, 0) };
