import { type Fault, quote } from "../../core/refusal.ts";
import { decodeValue, looseName } from "./decode-value.ts";
import type { Parameter } from "./parameter.ts";

export interface DecodedArguments {
  /** Parameters that decoded without a fault, and the defaults of those left out. */
  values: Record<string, unknown>;
  /** Parameters with a fault, as far as they could be read: a text as sent, and an array with holes. */
  faulty: Record<string, unknown>;
  faults: Fault[];
}

function isLeftOut(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === "string" && value.trim() === "");
}

/** What a program prints for a missing value. It would otherwise be searched for, or drawn as a subtitle. */
const PRINTED_NULL = /^\s*(?:null|undefined)\s*$/i;
/** What callers send for a parameter that they have no use for. Some parameters accept these as values. */
const PLACEHOLDER = /^\s*(?:0|-1|none|nil|n\/a|all|any|default|\[\])\s*$/i;

/** Decodes an optional parameter. A value that stands for "none" is refused with the advice to leave it out. */
function decodeOptional(sent: unknown, parameter: Parameter, faults: Fault[]): unknown {
  const { name } = parameter;
  if (typeof sent === "string" && PRINTED_NULL.test(sent)) {
    faults.push({
      error: `Parameter '${name}' is the text ${quote(sent)}.`,
      suggestion: `'${name}' is optional, so leave it out.`,
    });
    return undefined;
  }
  const faultsBefore = faults.length;
  const value = decodeValue(sent, parameter, faults);
  const fault = faults[faultsBefore];
  if (fault && PLACEHOLDER.test(typeof sent === "string" ? sent : quote(sent)))
    fault.suggestion = `'${name}' is optional, so leave it out if you do not need it. ${fault.suggestion}`;
  return value;
}

function matchNames(input: Record<string, unknown>, parameters: Parameter[], faults: Fault[]): Map<Parameter, unknown> {
  const given = new Map<Parameter, unknown>();
  for (const [name, value] of Object.entries(input)) {
    const parameter = parameters.find((known) => looseName(known.name) === looseName(name));
    if (!parameter) {
      faults.push({
        error: `Unknown parameter ${quote(name)}.`,
        suggestion: `Use only: ${parameters.map((known) => known.name).join(", ")}.`,
      });
    } else if (!isLeftOut(value)) {
      if (given.has(parameter)) {
        faults.push({
          error: `Parameter '${parameter.name}' is given twice, under two spellings.`,
          suggestion: `Send '${parameter.name}' once.`,
        });
      }
      given.set(parameter, value);
    }
  }
  return given;
}

export function decodeArguments(input: Record<string, unknown>, parameters: Parameter[]): DecodedArguments {
  const decoded: DecodedArguments = { values: {}, faulty: {}, faults: [] };
  const { faults } = decoded;
  const given = matchNames(input, parameters, faults);
  for (const parameter of parameters) {
    const { name } = parameter;
    const faultsBefore = faults.length;
    let value = parameter.fallback;
    const sent = given.get(parameter);
    if (given.has(parameter)) value = (parameter.required ? decodeValue : decodeOptional)(sent, parameter, faults);
    else if (parameter.required) {
      faults.push({ error: `Parameter '${name}' is missing.`, suggestion: `Add '${name}'. ${parameter.example}` });
    }
    if (faults.length > faultsBefore) decoded.faulty[name] = value ?? (typeof sent === "string" ? sent : undefined);
    else if (value !== undefined) decoded.values[name] = value;
  }
  return decoded;
}
