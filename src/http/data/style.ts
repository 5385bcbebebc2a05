/** The data page's styles, in the chart page's colours. */
export const STYLE = `
:root {
  --background: light-dark(#ffffff, #15181d);
  --raised: light-dark(#f4f5f6, #20242a);
  --text: light-dark(#1c2128, #e8ebef);
  --muted: light-dark(#59636e, #a0a9b4);
  --line: light-dark(#e6e9ed, #2c323a);
  --accent: light-dark(#2368b5, #5b9df0);
  --caution: light-dark(#7a4b00, #f0c060);
  --highlight: light-dark(#fff2cc, #3d3417);
}
* { box-sizing: border-box; }
body {
  margin: 0;
  background: var(--background);
  color: var(--text);
  font: 0.875rem / 1.5 "Helvetica Neue", Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
}
main { width: fit-content; min-width: min(100%, 48rem); max-width: 100%; margin: 0 auto; padding: 1.5rem; }
/* Only the table decides how wide the page is. */
main > :not(.scroller) { contain: inline-size; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.25rem; line-height: 1.3; }
h2 { margin: 0; font-size: 0.875rem; }
p { margin: 0.25rem 0; }
a { color: var(--accent); }
button { padding: 0; border: 0; background: none; color: inherit; font: inherit; cursor: pointer; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
header p, nav span, small, footer, .gap { color: var(--muted); }

.controls, nav { display: flex; flex-wrap: wrap; gap: 0.4rem; align-items: center; }
.controls, .pager { justify-content: space-between; margin: 0.75rem 0; }
.pager span { margin-right: auto; }
.button {
  padding: 0.35rem 0.75rem;
  border: 1px solid color-mix(in srgb, var(--text) 22%, var(--background));
  border-radius: 0.4rem;
  color: var(--text);
  font-size: 0.8125rem;
  text-decoration: none;
}
.button:hover { background: var(--raised); }
.button[aria-current="true"] { border-color: var(--text); background: var(--text); color: var(--background); }
.notes {
  max-height: 9rem;
  margin: 0.75rem 0;
  padding: 0.5rem 0.75rem 0.5rem 1.75rem;
  overflow: auto;
  border-left: 3px solid var(--caution);
  background: var(--raised);
}

.scroller { max-height: 80dvh; overflow: auto; border: 1px solid var(--line); border-radius: 0.4rem; }
table { width: 100%; border-spacing: 0; }
th, td { padding: 0.4rem 1.3rem 0.4rem 0.6rem; border-bottom: 1px solid var(--line); background: var(--background); }
td { position: relative; font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
td > a { text-decoration: none; }
td > a:hover { text-decoration: underline; }
td, td > * { scroll-margin: 5rem 1.5rem 2rem 10rem; }
th { font-weight: 400; }
thead th { position: sticky; top: 0; z-index: 2; background: var(--raised); font-weight: 700; text-align: right; vertical-align: bottom; }
thead th { white-space: pre-line; word-break: keep-all; }
thead small { display: block; font-weight: 400; }
tr > :first-child {
  position: sticky;
  left: 0;
  z-index: 1;
  min-width: 14rem;
  max-width: 28rem;
  padding-right: 0.6rem;
  border-right: 1px solid var(--line);
  overflow-wrap: anywhere;
  text-align: left;
}
thead tr > :first-child { z-index: 3; }
.in-section > th { padding-left: 1.3rem; }
.section > th, .total > * { font-weight: 700; }
tbody tr:hover > * { background: var(--raised); }
td:target, td[aria-current] { outline: 2px solid var(--accent); outline-offset: -2px; }
.computed { text-decoration: underline dotted; text-underline-offset: 0.2em; }
.mark { position: absolute; inset: 0 0 0 auto; width: 1.25rem; color: var(--muted); }
.restated { color: var(--caution); font-size: 0.7rem; font-weight: 700; }
td:has(> .restated) { background: var(--highlight); }

.details {
  padding: 0.75rem 1rem;
  border: 1px solid var(--muted);
  border-radius: 0.6rem;
  background: var(--background);
  color: var(--text);
  font-weight: 400;
  text-align: left;
  white-space: normal;
  overflow-wrap: anywhere;
}
.details[popover] { width: min(34rem, 92vw); max-height: 85dvh; }
.details::backdrop { background: rgb(0 0 0 / 0.35); }
.details .button { margin-top: 0.5rem; }
.opened { margin: 0.75rem 0; }
.amount { font-size: 1.125rem; font-weight: 700; }
.details ul { margin: 0.5rem 0 0; padding: 0; list-style: none; }
.details li { padding: 0.35rem 0; border-top: 1px solid var(--line); }

footer { margin-top: 0.75rem; font-size: 0.8125rem; }
footer ul { display: flex; flex-wrap: wrap; gap: 0.2rem 1.25rem; margin: 0 0 0.75rem; padding: 0; list-style: none; }

@media (max-width: 30rem) {
  main { padding: 1rem 0.75rem; }
  nav span { display: none; }
  .pager span { display: inline; }
  .button { padding: 0.55rem 0.6rem; }
  table { font-size: 0.8125rem; }
  tr > :first-child { min-width: 9rem; max-width: 9rem; }
}
@media print {
  .controls, .pager a { display: none; }
  .scroller, .notes { max-height: none; overflow: visible; }
}
`;
