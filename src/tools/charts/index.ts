import type { Tool } from "../define/define-tool.ts";

export const chartTools: Tool[] = [];
