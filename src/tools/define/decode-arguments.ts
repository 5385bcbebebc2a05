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
    if (given.has(parameter)) value = decodeValue(sent, parameter, faults);
    else if (parameter.required) {
      faults.push({ error: `Parameter '${name}' is missing.`, suggestion: `Add '${name}'. ${parameter.example}` });
    }
    if (faults.length > faultsBefore) decoded.faulty[name] = value ?? (typeof sent === "string" ? sent : undefined);
    else if (value !== undefined) decoded.values[name] = value;
  }
  return decoded;
}
