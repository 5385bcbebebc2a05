import type { CallToolResult } from "@modelcontextprotocol/server";
import { quote, Refusal, refuse } from "../core/refusal.ts";
import { LookupError } from "../library/lookup-error.ts";
import { log } from "../log.ts";
import type { Tool, ToolContext } from "../tools/define/define-tool.ts";
import { explainLookup } from "../tools/explain-lookup.ts";
import { failureResult, wordFailure } from "./failure.ts";

interface Call {
  name: string;
  arguments?: Record<string, unknown>;
}

/** Runs one call, logs one line for it, and turns whatever it throws into the failure shape. */
export async function callTool(call: Call, tools: Tool[], context: ToolContext): Promise<CallToolResult> {
  const started = Date.now();
  const tool = tools.find(({ listing }) => listing.name === call.name);
  const logCall = (fields: Record<string, string>): void =>
    log("tool_call", { tool: tool?.listing.name ?? "unknown", ms: Date.now() - started, ...fields });
  try {
    if (!tool) {
      refuse(
        `Unknown tool ${quote(call.name)}.`,
        `Use one of: ${tools.map(({ listing }) => listing.name).join(", ")}.`,
      );
    }
    const { texts, structured, meta } = await tool.call(call.arguments ?? {}, context).catch(async (error: unknown) => {
      throw error instanceof LookupError ? new Refusal([await explainLookup(context.env, error)]) : error;
    });
    logCall({ outcome: "ok" });
    return {
      content: texts.map((text) => ({ type: "text", text })),
      ...(structured && { structuredContent: structured }),
      ...(meta && { _meta: meta }),
    };
  } catch (error) {
    const logId = crypto.randomUUID().slice(0, 8);
    logCall(error instanceof Refusal ? { outcome: "refused" } : { outcome: "failed", logId, cause: String(error) });
    return failureResult(wordFailure(error, logId));
  }
}
