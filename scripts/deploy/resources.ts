import { refuse } from "../../src/core/refusal.ts";
import { databaseBindings, MAX_DATABASES } from "../server/local-store.ts";
import type { Wrangler } from "./wrangler.ts";

/** What a deployment keeps its data in. Every name starts with the Worker's, which keeps environments apart. */
export interface Resources {
  databases: { binding: string; database_name: string; database_id?: string }[];
  bucket: string;
  namespace: { title: string; id?: string };
  /** Only where the server loads reports itself. */
  queue?: string;
}

type DatabaseList = { name: string; uuid: string }[];

export const queueName = (worker: string): string => `${worker}-loads`;

export function nameResources(worker: string, databaseCount: number): Resources {
  return {
    databases: databaseBindings(databaseCount).map((binding) => ({
      binding,
      database_name: `${worker}-${binding.toLowerCase().replace("_", "-")}`,
    })),
    bucket: `${worker}-charts`,
    namespace: { title: `${worker}-oauth` },
  };
}

/** Finds a resource, creating it first if need be. */
async function ensure<Found>(
  what: string,
  find: () => Promise<Found | undefined>,
  create: () => Promise<void>,
): Promise<Found> {
  const existing = await find();
  console.log(`${existing ? "Reusing" : "Creating"} ${what}`);
  if (existing) return existing;
  await create();
  return (await find()) ?? refuse(`Cloudflare does not list the new ${what} yet.`, "Deploy again in a minute.");
}

/** The first call to Cloudflare, and so where a missing sign-in shows. */
async function listDatabasesSignedIn(wrangler: Wrangler): Promise<DatabaseList> {
  const listed = await wrangler.jsonUnless<DatabaseList>(
    /necessary to set a CLOUDFLARE_API_TOKEN/,
    "d1",
    "list",
    "--json",
  );
  if (listed) return listed;
  if (!process.stdin.isTTY) {
    refuse("Wrangler is not signed in to Cloudflare.", "Set CLOUDFLARE_API_TOKEN, or deploy once from a terminal.");
  }
  await wrangler.runInTerminal(["login"]);
  return wrangler.json("d1", "list", "--json");
}

/** Creates what is missing. Every database that the deployment has had stays bound, since any may hold reports. */
export async function ensureResources(wrangler: Wrangler, worker: string, databaseCount: number): Promise<Resources> {
  let listed = await listDatabasesSignedIn(wrangler);
  const idOf = (database: string): string | undefined => listed.find(({ name }) => name === database)?.uuid;
  const existingCount =
    nameResources(worker, MAX_DATABASES).databases.findLastIndex((one) => idOf(one.database_name)) + 1;
  const resources = nameResources(worker, Math.max(databaseCount, existingCount));
  const { databases, bucket, namespace } = resources;

  for (const database of databases) {
    const name = database.database_name;
    database.database_id = await ensure(
      `D1 database ${name}`,
      async () => idOf(name),
      async () => {
        await wrangler.runQuietly("d1", "create", name);
        listed = await wrangler.json("d1", "list", "--json");
      },
    );
  }
  await ensure(
    `R2 bucket ${bucket}`,
    () => wrangler.jsonUnless(/code: 10006/, "r2", "bucket", "info", bucket, "--json"),
    () => wrangler.runQuietly("r2", "bucket", "create", bucket),
  );
  namespace.id = await ensure(
    `KV namespace ${namespace.title}`,
    async () => {
      const all = await wrangler.json<Resources["namespace"][]>("kv", "namespace", "list");
      return all.find(({ title }) => title === namespace.title)?.id;
    },
    () => wrangler.runQuietly("kv", "namespace", "create", namespace.title),
  );
  return resources;
}

export async function ensureQueue(wrangler: Wrangler, worker: string): Promise<string> {
  const name = queueName(worker);
  await ensure(
    `queue ${name}`,
    () => wrangler.textUnless(/Queue ".*" does not exist/, "queues", "info", name),
    () => wrangler.runQuietly("queues", "create", name),
  );
  return name;
}
