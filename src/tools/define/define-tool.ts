import { z } from "zod";
import { type Fault, Refusal } from "../../core/refusal.ts";
import type { Env } from "../../env.ts";
import { decodeArguments } from "./decode-arguments.ts";
import { inTurn } from "./large-calls.ts";
import { describeParameter, type PublishedSchema, publishSchema } from "./parameter.ts";

export interface ToolContext {
  env: Env;
  /** The origin that links are built on. */
  origin: string;
}

export interface ToolResult {
  /** One text block each. */
  texts: string[];
  /** The same result as one object, for hosts that give the model nothing else. */
  structured?: Record<string, unknown>;
  /** Reaches the host application but not the model. */
  meta?: Record<string, unknown>;
}

type Parameters = Record<string, z.ZodType>;
export type Arguments<P extends Parameters> = z.infer<z.ZodObject<P>>;

export interface ToolDefinition<P extends Parameters> {
  name: string;
  title: string;
  description: string;
  readOnly: boolean;
  idempotent: boolean;
  /** It reaches services outside the server. */
  openWorld?: boolean;
  /** For a tool that a setting turns on. */
  isOffered?(env: Env): boolean;
  /** Types, enums, defaults, `min` and `max` are enforced; any other rule belongs in `check`. */
  parameters: P;
  /** The shape of `structured`, for the hosts that need it declared. */
  output?: z.ZodObject;
  meta?: Record<string, unknown>;
  /**
   * Rules between parameters. It runs even when some failed to decode, so that one failure reports every fault:
   * `sound` holds the parameters without a fault, `faulty` what could be read of the others.
   */
  check?(sound: Partial<Arguments<P>>, faulty: Partial<Record<keyof P, unknown>>): Fault[];
  /** Whether a call may hold megabytes of memory. Such calls take turns. */
  isLarge?(args: Arguments<P>): boolean;
  run(args: Arguments<P>, context: ToolContext): Promise<ToolResult>;
}

export interface Tool {
  listing: {
    name: string;
    title: string;
    description: string;
    inputSchema: PublishedSchema;
    outputSchema?: { type: "object" };
    annotations: { readOnlyHint: boolean; idempotentHint: boolean; destructiveHint: false; openWorldHint: boolean };
    _meta?: Record<string, unknown>;
  };
  isOffered(env: Env): boolean;
  call(input: Record<string, unknown>, context: ToolContext): Promise<ToolResult>;
}

function publishOutput(output: z.ZodObject): { type: "object" } {
  const { $schema: _, ...schema } = z.toJSONSchema(output);
  return { ...schema, type: "object" };
}

/** Gives a tool its portable schema and its decoding. Faults are thrown as one `Refusal`. */
export function defineTool<P extends Parameters>(definition: ToolDefinition<P>): Tool {
  const {
    name,
    title,
    description,
    readOnly,
    idempotent,
    openWorld = false,
    isOffered = () => true,
    meta,
  } = definition;
  const parameters = Object.entries(definition.parameters).map(([key, schema]) => describeParameter(key, schema));
  return {
    listing: {
      name,
      title,
      description,
      inputSchema: publishSchema(parameters),
      ...(definition.output && { outputSchema: publishOutput(definition.output) }),
      // Left out, the last two count as true, and clients ask the user before every chart.
      annotations: {
        readOnlyHint: readOnly,
        idempotentHint: idempotent,
        destructiveHint: false,
        openWorldHint: openWorld,
      },
      ...(meta && { _meta: meta }),
    },
    isOffered,
    async call(input, context) {
      const { values, faulty, faults } = decodeArguments(input, parameters);
      const args = values as Arguments<P>;
      const allFaults = faults.concat(definition.check?.(args, faulty as Partial<Record<keyof P, unknown>>) ?? []);
      if (allFaults.length > 0) throw new Refusal(allFaults);
      const run = (): Promise<ToolResult> => definition.run(args, context);
      return definition.isLarge?.(args) ? inTurn(run) : run();
    },
  };
}
