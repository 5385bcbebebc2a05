import { type Fault, quote } from "../../core/refusal.ts";
import type { Parameter, Shape } from "./parameter.ts";

/** Where a value stands in a call, and where its faults go. */
interface Place {
  path: string;
  index?: number;
  parameter: Parameter;
  faults: Fault[];
}

type ShapeOf<Type extends Shape["type"]> = Shape & { type: Type };

const PLAIN_NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

function fail(place: Place, problem: string, fix: string, example = place.parameter.example): undefined {
  const position = place.index === undefined ? "" : ` at index ${place.index}`;
  place.faults.push({
    error: `Parameter '${place.path}' ${problem}${position}.`,
    suggestion: `${fix} ${example}`.trim(),
  });
}

function significantDigits(numeral: string): string {
  return numeral
    .replace(/e.*|\D/gi, "")
    .replace(/^0+/, "")
    .replace(/(?<!0)0+$/, "");
}

/** A numeral is read only when the number holds every digit of it. */
function readNumeral(text: string): number | undefined {
  const numeral = text.trim();
  if (numeral.length > 400 || !PLAIN_NUMBER.test(numeral)) return undefined;
  const number = Number(numeral);
  return significantDigits(String(number)) === significantDigits(numeral) ? number : undefined;
}

function decodeNumber(value: unknown, shape: ShapeOf<"number" | "integer">, place: Place): unknown {
  if (value === null && shape.nullable) return null;
  const number = typeof value === "string" ? readNumeral(value) : value;
  if (typeof number !== "number" || !Number.isFinite(number)) {
    const problem = `has the non-numeric value ${quote(value)}`;
    return shape.nullable
      ? fail(place, problem, "Use numbers only, or null where a value is missing.", "Example: [10, 20, null, 40]")
      : fail(place, problem, "Use a plain number.");
  }
  if (shape.type === "integer" && !Number.isSafeInteger(number)) {
    return fail(place, `needs a whole number, but has ${number}`, "Use a whole number.");
  }
  if (shape.minimum !== undefined && number < shape.minimum) {
    return fail(place, `has the value ${number}, below ${shape.minimum}`, `Use ${shape.minimum} or more.`);
  }
  if (shape.maximum !== undefined && number > shape.maximum) {
    return fail(place, `has the value ${number}, above ${shape.maximum}`, `Use ${shape.maximum} or less.`);
  }
  return number;
}

/** Makes `seriesData`, `Series-Data` and `series_data` the same name. */
export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

function decodeString(value: unknown, shape: ShapeOf<"string">, place: Place): unknown {
  if (typeof value !== "string" && typeof value !== "number") {
    return fail(place, `needs text, but has ${quote(value)}`, "Use a string.");
  }
  const text = String(value);
  if (shape.maxLength !== undefined && text.length > shape.maxLength) {
    return fail(place, `has a text of ${text.length} characters`, `Use at most ${shape.maxLength} characters.`);
  }
  if (!shape.values) return text;
  return (
    shape.values.find((known) => looseName(known) === looseName(text)) ??
    fail(place, `has the unknown value ${quote(value)}`, `Use one of: ${shape.values.join(", ")}.`, "")
  );
}

function decodeBoolean(value: unknown, place: Place): unknown {
  const word = typeof value === "object" ? "" : String(value).toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  return fail(place, `needs true or false, but has ${quote(value)}`, "Use true or false.");
}

const looksLikeJsonArray = (value: unknown): value is string => typeof value === "string" && /^\s*\[/.test(value);

function wrongShape(value: unknown, shape: ShapeOf<"array">, place: Place): undefined {
  const wanted = shape.items.type === "array" ? "an array of arrays of numbers" : `an array of ${shape.items.type}s`;
  return fail(place, `must be ${wanted}, but is ${quote(value)}`, `Send ${wanted}.`);
}

function readItems(value: unknown, shape: ShapeOf<"array">, place: Place): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (looksLikeJsonArray(value)) {
    try {
      return JSON.parse(value) as unknown[];
    } catch {
      return fail(place, `is cut off or is not valid JSON: ${quote(value)}`, "Send the whole array again.");
    }
  }
  // A lone text is a list of one, unless a separator leaves open how many items it holds.
  const isOneText = typeof value === "number" || (typeof value === "string" && !/[,;，；、|\n\t]/.test(value));
  return shape.items.type === "string" && isOneText ? [value] : wrongShape(value, shape, place);
}

function decodeArray(value: unknown, shape: ShapeOf<"array">, outer: Place): unknown {
  const place = {
    ...outer,
    path: outer.index === undefined ? outer.path : `${outer.path}[${outer.index}]`,
    index: undefined,
  };
  let items = readItems(value, shape, place);
  if (!items) return undefined;
  if (shape.items.type === "array" && items.length > 0) {
    if (items.some((item) => typeof item === "object" && item !== null && !Array.isArray(item))) {
      return wrongShape(value, shape, place);
    }
    if (!items.some((item) => Array.isArray(item) || looksLikeJsonArray(item))) items = [items];
  }
  if (items.length < (shape.minItems ?? 0)) {
    const problem = items.length === 0 ? "is empty" : `has only ${items.length} items`;
    return fail(place, problem, `Send at least ${shape.minItems} in '${place.path}'.`);
  }
  if (shape.maxItems !== undefined && items.length > shape.maxItems) {
    const problem = `has ${items.length} items, more than the limit of ${shape.maxItems}`;
    return fail(place, problem, `Send at most ${shape.maxItems} in '${place.path}', and the rest in another call.`);
  }
  const { path, parameter, faults } = place;
  return items.map((item, index) => decode(item, shape.items, { path, index, parameter, faults }));
}

function decode(value: unknown, shape: Shape, place: Place): unknown {
  switch (shape.type) {
    case "array":
      return decodeArray(value, shape, place);
    case "string":
      return decodeString(value, shape, place);
    case "boolean":
      return decodeBoolean(value, place);
    default:
      return decodeNumber(value, shape, place);
  }
}

/** Reads a value that can have only one meaning. Whatever needs a guess adds a fault and decodes to undefined. */
export function decodeValue(value: unknown, parameter: Parameter, faults: Fault[]): unknown {
  return decode(value, parameter.shape, { path: parameter.name, parameter, faults });
}
