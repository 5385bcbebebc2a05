import { z } from "zod";

/** What a parameter accepts, read once from its zod schema; both publishing and decoding work from this. */
export type Shape =
  | { type: "string"; values?: string[]; maxLength?: number }
  | { type: "number" | "integer"; minimum?: number; maximum?: number; nullable: boolean }
  | { type: "boolean" }
  | { type: "array"; items: Shape; minItems?: number; maxItems?: number };

export interface Parameter {
  name: string;
  description: string;
  /** The description's closing "Example: ...", repeated in failures. */
  example: string;
  required: boolean;
  fallback: unknown;
  shape: Shape;
}

function shapeOf(schema: z.core.$ZodType, nullable = false): Shape {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault) return shapeOf(schema.unwrap(), nullable);
  if (schema instanceof z.ZodNullable) return shapeOf(schema.unwrap(), true);
  if (schema instanceof z.ZodEnum) return { type: "string", values: schema.options.map(String) };
  if (schema instanceof z.ZodBoolean) return { type: "boolean" };
  const bounds = z.toJSONSchema(schema, { io: "input" });
  if (schema instanceof z.ZodArray) {
    return { type: "array", items: shapeOf(schema.element), minItems: bounds.minItems, maxItems: bounds.maxItems };
  }
  if (bounds.type === "string") return { type: "string", maxLength: bounds.maxLength };
  if (bounds.type !== "number" && bounds.type !== "integer") throw new Error("Parameters must be scalars or arrays.");
  // zod gives every integer the safe-integer bounds, which say nothing to a caller.
  const stated = (bound?: number): number | undefined =>
    Math.abs(bound ?? 0) === Number.MAX_SAFE_INTEGER ? undefined : bound;
  return { type: bounds.type, minimum: stated(bounds.minimum), maximum: stated(bounds.maximum), nullable };
}

export function describeParameter(name: string, schema: z.ZodType): Parameter {
  const description = schema.description ?? "";
  const example = /Example: .+$/.exec(description)?.[0];
  if (!example) throw new Error(`The description of parameter '${name}' must end in "Example: ...".`);
  const absent = schema.safeParse(undefined);
  return { name, description, example, required: !absent.success, fallback: absent.data, shape: shapeOf(schema) };
}

export type PublishedNode = {
  type: Shape["type"];
  enum?: string[];
  items?: PublishedNode;
  description?: string;
};

export type PublishedSchema = {
  type: "object";
  properties: Record<string, PublishedNode>;
  required: string[];
};

function publishShape(shape: Shape): PublishedNode {
  if (shape.type === "array") return { type: "array", items: publishShape(shape.items) };
  if (shape.type === "string" && shape.values) return { type: "string", enum: shape.values };
  return { type: shape.type };
}

/** The JSON Schema subset that every model vendor accepts. Bounds are left to descriptions and failures. */
export function publishSchema(parameters: Parameter[]): PublishedSchema {
  return {
    type: "object",
    properties: Object.fromEntries(
      parameters.map(({ name, shape, description }) => [name, { ...publishShape(shape), description }]),
    ),
    required: parameters.filter((parameter) => parameter.required).map((parameter) => parameter.name),
  };
}
