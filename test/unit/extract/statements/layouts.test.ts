import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { HEADLINES, study } from "./typeset.ts";

/**
 * Each file in layouts/ holds sketches of fictional statements. `# HK 2024a4 CNY e3: name` opens one with its report,
 * currency and unit. `=> revenue 5000 4000` on a row is a figure that must come from that row's page, in that unit,
 * with its comparative if one is given. No other headline may be returned. `=> cash_flow` marks where a statement starts.
 */
const FOLDER = new URL("layouts/", import.meta.url);
const OPENING = /^(\S+ \S+) (\w+) e(\d): (.*)/;

function marksOf(sketch: string) {
  return sketch.split(/^---$/m).flatMap((page, at) =>
    [...page.matchAll(/=> ([a-z_]+)(?: (-?[\d.]+))?(?: (-?[\d.]+))?/g)].map(([, name = "", own, comparative]) => ({
      name,
      own,
      comparative,
      page: at + 1,
    })),
  );
}

describe.each(readdirSync(FOLDER))("%s", (file) => {
  for (const text of readFileSync(new URL(file, FOLDER), "utf8").split(/^# /m).slice(1)) {
    const [opening = "", report = "", currency, exponent, title = ""] = OPENING.exec(text) ?? [];
    const sketch = text.slice(opening.length);
    it(title, () => {
      const { own, figures, figure, pages } = study(report as "US 2024a4", sketch.replace(/ *=>.*/g, ""));
      const inUnits = (name: string, value?: string) => Number(name.endsWith("_eps") ? value : `${value}e${exponent}`);
      const marks = marksOf(sketch);
      const expected = marks.filter((mark) => mark.own);
      const headlines = expected.filter(({ name }) => HEADLINES.includes(name));
      expect(own).toEqual(Object.fromEntries(headlines.map((mark) => [mark.name, inUnits(mark.name, mark.own)])));
      for (const { name, own, page, comparative } of expected) {
        expect(figure(name), name).toMatchObject({ value: inUnits(name, own), page, currency });
        const others = figures.filter((other) => other.metric === name && other !== figure(name) && !other.isQuarter);
        const yearBefore = `${Number(report.slice(-6, -2)) - 1}`;
        const earlier =
          others.find(({ period }) => period === `${yearBefore}a4`) ??
          others.find(({ period }) => period.startsWith(yearBefore));
        if (comparative) expect(earlier?.value, name).toBe(inUnits(name, comparative));
      }
      for (const { name, page } of marks.filter((mark) => !mark.own)) expect(pages[name]?.[0], name).toBe(page);
    });
  }
});
