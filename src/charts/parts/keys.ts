/**
 * ECharts identifies series, slices and nodes by name, in plain objects. So a name that is blank, doubled or a
 * property of every object gets a key of its own, and formatters show the name as typed.
 */
export function keysOf(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name, index) => {
    let key = name;
    while (key.trim() === "" || key in Object.prototype || taken.has(key)) key += `#${index}`;
    taken.add(key);
    return key;
  });
}
