/** The strictest Content-Security-Policy under which a page works: whatever is not named is refused. */
export function contentSecurityPolicy({ script = "'none'", style = "'none'" } = {}): string {
  return `default-src 'none'; script-src ${script}; style-src ${style}; img-src data:; base-uri 'none'; form-action 'none'`;
}
