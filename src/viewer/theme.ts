const systemDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

/** A chat host states its theme in `data-theme`; elsewhere the system's applies. */
export function isDark(): boolean {
  return root.dataset.theme ? root.dataset.theme === "dark" : systemDark.matches;
}

export function onThemeChange(listener: () => void): void {
  systemDark.addEventListener("change", listener);
  new MutationObserver(listener).observe(root, { attributeFilter: ["data-theme"] });
}
