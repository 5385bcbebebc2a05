import { InvalidArgumentError, Option } from "commander";
import { MAX_DATABASES } from "../server/local-store.ts";

export function dataOption(): Option {
  return new Option("--data <dir>", "the folder of a local store (default: FOLIO_DATA, or else the usual store)");
}

export function urlOption(): Option {
  return new Option("--url <url>", "the origin of a running server; its key is INGEST_TOKEN").conflicts("data");
}

export function databasesOption(): Option {
  const description = "grow the library to this many databases; it never shrinks";
  return new Option("--databases <count>", description).argParser(wholeNumber(1, MAX_DATABASES));
}

/** A commander parser for a whole number in a range. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** The text for `.addHelpText("after", ...)`. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
