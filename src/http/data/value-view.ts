/** One value on the data page: its number, its marks, and the details that they open. */
import { html } from "hono/html";
import { citationPhrase, type Phrase, provenanceLines } from "../../charts/citation.ts";
import { type GridLine, type GridValue, unstatedUnit } from "../../charts/data/grid.ts";
import type { DataSheet } from "../../charts/data/sheet.ts";
import { exactNumber, tidy, withUnit } from "../../charts/format.ts";
import { isScalable } from "./scale.ts";

export type Markup = ReturnType<typeof html>;

export interface PlacedValue {
  shown: GridValue;
  row: GridLine;
  column: GridLine;
  /** Whether the address asks for this value. */
  isOpened?: boolean;
}

export function linkView({ text, url }: Phrase): Markup {
  return url ? html`<a href="${url}" rel="noreferrer">${text}</a>` : html`${text}`;
}

/** "USD millions". */
export function unitText(unit: string | undefined, exponent: number, { words }: DataSheet): string | undefined {
  return unit && exponent > 0 && isScalable(unit) ? words.scaled(unit, words.scales[exponent] ?? "") : unit;
}

/** Printed and given numbers keep every digit until they are scaled. A small number never rounds to zero. */
function numberText(value: number, { unit, provenance }: GridValue, exponent: number): string {
  const isScaled = exponent > 0 && isScalable(unit);
  const scaled = isScaled ? tidy(value / 10 ** exponent) : value;
  const mayRound = isScaled || provenance?.kind === "computed";
  const rounded = Math.abs(scaled) < 1 ? tidy(scaled, 3) : Number(scaled.toFixed(2));
  const digits = exactNumber(mayRound ? rounded : scaled);
  // Money reads 12.50, not 12.5, beside 12.25.
  return unit && /\.\d$/.test(digits) && !isScaled && unit !== "%" ? `${digits}0` : digits;
}

/** The exact value, its formula with each input's amount and link, and everything else that is known about it. */
export function detailsView({ shown, row, column }: PlacedValue, sheet: DataSheet): Markup {
  const { value, unit, provenance } = shown;
  const lines = provenance ? provenanceLines(provenance, sheet.documents, sheet.language) : [];
  return html`<h2>${row.label} · ${column.label}</h2>
<p class="amount">${value === null ? sheet.words.missing : withUnit(exactNumber(value), unit)}</p>
<ul>${lines.map((phrases) => html`<li>${phrases.map(linkView)}</li>`)}</ul>`;
}

export function valueView(placed: PlacedValue, exponent: number, sheet: DataSheet): Markup {
  const { shown, row, column, isOpened } = placed;
  const current = isOpened && html` aria-current="true"`;
  const { id, value, provenance } = shown;
  const { words } = sheet;
  const unit = shown.unit === "%" ? "%" : unitText(unstatedUnit(shown, row, column), exponent, sheet);
  const number = value === null ? "–" : withUnit(numberText(value, shown, exponent), unit);
  if (!provenance) return html`<td id="${id}"${current}>${number}</td>`;

  const opener = (kind: string, label: string, text: string): Markup =>
    html`<button type="button" class="${kind}" popovertarget="${id}-details" title="${label}">${text}</button>`;
  const details = (): Markup =>
    html`<div id="${id}-details" class="details" popover>${detailsView(placed, sheet)}<button type="button" class="button" popovertarget="${id}-details" popovertargetaction="hide">${words.close}</button></div>`;
  const cell = (content: Markup, mark?: Markup): Markup =>
    html`<td id="${id}"${current}>${content}${mark}${details()}</td>`;
  const restatedMark = provenance.restatement && opener("mark restated", words.restated, words.restatedMark);

  if (provenance.kind === "missing") return cell(opener("gap", words.missing, words.missingMark), restatedMark);
  if (provenance.kind === "computed") return cell(opener("computed", words.computed, number), restatedMark);
  const source = citationPhrase(provenance.citation, sheet.documents, sheet.language);
  if (!source.url) return cell(opener("source", source.text, number), restatedMark);
  const link = html`<a href="${source.url}" rel="noreferrer" title="${source.text}">${number}</a>`;
  if (restatedMark || provenance.note) return cell(link, restatedMark ?? opener("mark", words.note, "*"));
  return html`<td id="${id}"${current}>${link}</td>`;
}
