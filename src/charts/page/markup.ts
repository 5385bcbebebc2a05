/** Makes text safe between tags and inside a quoted attribute. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON that no text can break out of, for a `<script type="application/json">`. */
export function embedJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}

const ICON =
  "%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='3' " +
  "fill='%231f5fbf'/%3E%3Cpath d='M4 13V9m4 4V3m4 10V6' stroke='%23fff' stroke-width='2.4'/%3E%3C/svg%3E";

/** How every page starts, up to and including its title. */
export function pageStart(language: string, title: string): string {
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:image/svg+xml,${ICON}">
<title>${escapeMarkup(title)}</title>`;
}
