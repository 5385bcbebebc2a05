// Wraps the built Worker to count what D1 reports. metered-runtime.ts places it beside the bundle's index.js.
import worker from "./index.js";

const nothingUsed = () => ({ milliseconds: 0, rowsRead: 0, rowsWritten: 0, bytes: 0 });
let usage = nothingUsed();
let meteredEnv;

function count(result) {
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
    batch: async (statements) => (await database.batch(statements.map(({ statement }) => statement))).map(count),
  };
}

export default {
  async fetch(request, env, context) {
    const { pathname } = new URL(request.url);
    if (pathname === "/usage") {
      const taken = usage;
      usage = nothingUsed();
      return Response.json(taken);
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
    meteredEnv ??= { ...env, DB: meter(env.DB) };
    return worker.fetch(request, meteredEnv, context);
  },
};
