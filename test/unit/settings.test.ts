import { expect, it } from "vitest";
import { checkSettings, readSetting } from "../../src/settings.ts";

it.each([
  ["PUBLIC_ACCESS", " TRUE\n", true],
  ["PUBLIC_ACCESS", true, true],
  ["PUBLIC_ACCESS", undefined, false],
  ["SOURCE_LINKS", "False", false],
  ["SOURCE_LINKS", " ", true],
  ["ACCESS_TOKEN", "reader\n", "reader"],
  ["ACCESS_TOKEN", "  ", undefined],
  ["LINK_SECRET", "as written\n", "as written\n"],
  ["PUBLIC_BASE_URL", "HTTPS://Folio.example.com/", "https://folio.example.com"],
  ["CHART_TTL_DAYS", 0.5, 0.5],
  ["LOADS_PER_DAY", "0", 0],
  ["LOADS_PER_DAY", "", 50],
  ["LOAD_ON_REQUEST", "us, cn-a,", ["US", "CN-A"]],
  ["WATCHLIST", "HK:9901", [{ market: "HK", stockCode: "09901" }]],
  ["FOLIO_SEC_ORIGIN", "http://127.0.0.1:9000/sec", "http://127.0.0.1:9000/sec"],
])("%s=%j is read as %j", (name, text, value) => {
  expect(readSetting({ [name]: text }, name)).toEqual(value);
});

it.each([
  ["SOURCE_LINKS", "no"],
  ["LOADS_PER_DAY", "1.5"],
  ["LOAD_ON_REQUEST", "US,Mars"],
  ["WATCHLIST", "KITEZ"],
  ["PUBLIC_BASE_URL", "https://folio.example.com/charts"],
  ["PUBLIC_BASE_URL", "https://folio example"],
  ["FOLIO_SOURCES_ORIGIN", "ftp://mirror.example.com"],
])("%s=%j is refused by name", (name, text) => {
  expect(() => checkSettings({ [name]: text })).toThrow(`${name} setting is '${text}'`);
});

it.each([{ ACCESS_TOKEN: "hunter2é" }, { PUBLIC_BASE_URL: "https://me:hunter2@folio.example.com" }])(
  "the refusal of %j shows no secret",
  (settings) => expect(() => checkSettings(settings)).toThrow(/^(?!.*hunter2).*must be/),
);
