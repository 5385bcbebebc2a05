const isStore = (binding) => ["prepare", "createMultipartUpload"].some((method) => method in Object(binding));

/**
 * The Worker, seeing each database and bucket as one that it has never met. All that it remembers of a store is kept
 * by the binding's identity, so this makes it forget the earlier test files without loading it again.
 */
export function withNewStores(worker) {
  const aliases = new WeakMap();
  function aliasOf(binding) {
    if (!isStore(binding)) return binding;
    const get = (store, key) => (typeof store[key] === "function" ? store[key].bind(store) : store[key]);
    if (!aliases.has(binding)) aliases.set(binding, new Proxy(binding, { get }));
    return aliases.get(binding);
  }
  const mapValues = (object, map) =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value)]));
  return mapValues(worker, (handler) => (event, env, context) => handler(event, mapValues(env, aliasOf), context));
}
