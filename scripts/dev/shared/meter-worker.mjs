// Wraps the built Worker to count what D1 reports. metered-runtime.ts places it beside the bundle's index.js.
import worker from "./index.js";

const nothingUsed = () => ({ milliseconds: 0, rowsRead: 0, rowsWritten: 0, bytes: 0, queries: 0, longestBatchMs: 0 });
let usage = nothingUsed();
let meteredEnv;
const heldMessages = [];

// The inspector does not count WebAssembly's memory, so each instance's is noted as it starts.
const wasmMemories = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, args) {
    const instance = new Instance(...args);
    wasmMemories.push(new WeakRef(instance.exports.memory));
    return instance;
  },
});
const wasmBytes = () => wasmMemories.reduce((sum, memory) => sum + (memory.deref()?.buffer.byteLength ?? 0), 0);

function count(result) {
  usage.queries += 1;
  usage.milliseconds += result.meta.duration;
  usage.rowsRead += result.meta.rows_read;
  usage.rowsWritten += result.meta.rows_written;
  usage.bytes = result.meta.size_after;
  return result;
}

function meterStatement(statement) {
  const all = async () => count(await statement.all());
  return {
    statement,
    all,
    run: all,
    bind: (...values) => meterStatement(statement.bind(...values)),
    raw: async () => (await all()).results.map(Object.values),
    first: async (column) => {
      const [row] = (await all()).results;
      return (column ? row?.[column] : row) ?? null;
    },
  };
}

function meter(database) {
  return {
    prepare: (sql) => meterStatement(database.prepare(sql)),
    async batch(statements) {
      const started = Date.now();
      const results = await database.batch(statements.map(({ statement }) => statement));
      usage.longestBatchMs = Math.max(usage.longestBatchMs, Date.now() - started);
      return results.map(count);
    },
  };
}

function metered(env) {
  const heldQueue = { send: async (body) => heldMessages.push({ body }) };
  meteredEnv ??= { ...env, DB: meter(env.DB), LOAD_QUEUE: env.HOLDS_JOBS ? heldQueue : env.LOAD_QUEUE };
  return meteredEnv;
}

export default {
  async fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname === "/usage") {
      const taken = usage;
      usage = nothingUsed();
      return Response.json({ ...taken, wasmBytes: wasmBytes() });
    }
    if (pathname === "/originals") {
      const keys = (await env.CHARTS.list({ prefix: "originals/" })).objects.map(({ key }) => key);
      if (keys.length > 0) await env.CHARTS.delete(keys);
      return Response.json(keys);
    }
    if (pathname === "/run-jobs") {
      while (heldMessages.length > 0) await worker.queue({ messages: [heldMessages.shift()] }, metered(env));
      return Response.json({});
    }
    if (pathname === "/plain") {
      const { sql, values } = await request.json();
      return Response.json(
        (
          await meter(env.PLAIN)
            .prepare(sql)
            .bind(...values)
            .all()
        ).results,
      );
    }
    return worker.fetch(request, metered(env), context);
  },
  queue: (batch, env) => worker.queue(batch, metered(env)),
};
