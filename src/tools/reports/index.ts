import type { Tool } from "../define/define-tool.ts";

export const reportTools: Tool[] = [];
