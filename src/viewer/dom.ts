import type { Phrase } from "../charts/citation.ts";

export type Content = Node | string | false | undefined;

/** Builds an element. Strings become text nodes, so nothing a user typed is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const part of content) if (part) node.append(part);
  return node;
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** A link to a web address; plain text for anything else, such as a `javascript:` one. */
export function externalLink(text: string, url: string | undefined): Node | string {
  if (!url || !/^https?:\/\//i.test(url)) return text;
  return element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, text);
}

/** One line of a citation, with its links. */
export function phraseLine(phrases: Phrase[]): HTMLElement {
  return element("div", {}, ...phrases.map(({ text, url }) => externalLink(text, url)));
}

/** Constructed sheets need no allowance in the Content-Security-Policy, unlike `<style>`. */
export function addStyles(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}
