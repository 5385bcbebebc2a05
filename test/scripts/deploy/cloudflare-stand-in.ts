import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const ACCOUNT = "0123456789abcdef0123456789abcdef";

class ApiError extends Error {
  constructor(
    readonly code,
    message,
    readonly status = 404,
  ) {
    super(message);
  }
}

function fail(code, message, status?) {
  throw new ApiError(code, message, status);
}

/** A local server that answers as much of Cloudflare's API as wrangler asks of it in a deployment. */
export async function startCloudflareStandIn() {
  const account = {
    databases: [],
    buckets: [],
    namespaces: [],
    workers: new Map(),
    domains: [],
    queues: [],
    files: new Map(),
    isPaid: false,
    failing: undefined,
  };
  const unexpected = [];
  const worker = (name) => account.workers.get(name) ?? fail(10007, "This Worker does not exist on your account.");
  const firstPage = (rows, url) => (Number(url.searchParams.get("page") ?? 1) === 1 ? rows : []);
  const add = (rows, row) => rows[rows.push(row) - 1];

  async function upload({ request }, name) {
    const form = await request.formData();
    const { bindings, keep_bindings: keptTypes = [], ...metadata } = JSON.parse(form.get("metadata"));
    if (metadata.limits && !account.isPaid) fail(100328, "CPU limits are not supported for the Free plan.", 400);
    const kept = (account.workers.get(name)?.bindings ?? []).filter(
      (old) => keptTypes.includes(old.type) && !bindings.some((binding) => binding.name === old.name),
    );
    account.workers.set(name, {
      ...metadata,
      bindings: [...bindings, ...kept],
      modules: [...form.keys()],
      moduleTypes: [...form.values()].map(({ type }) => type),
    });
    return { id: randomUUID(), resources: { script: {} }, metadata: {}, deployment_id: randomUUID() };
  }

  const routes = {
    "GET /d1/database": ({ url }) => firstPage(account.databases, url),
    "POST /d1/database": async ({ request }) =>
      add(account.databases, { ...(await request.json()), uuid: randomUUID() }),
    "GET /r2/buckets/(.+)": (_, name) => account.buckets.find((one) => one.name === name) ?? fail(10006, "No bucket."),
    "POST /r2/buckets": async ({ request }) => add(account.buckets, await request.json()),
    "GET /storage/kv/namespaces": ({ url }) => firstPage(account.namespaces, url),
    "POST /storage/kv/namespaces": async ({ request }) =>
      add(account.namespaces, { ...(await request.json()), id: randomUUID() }),
    "GET /workers/services/([^/]+)": (_, name) => worker(name) && { default_environment: { script: { tag: name } } },
    "GET /workers/scripts/(.+)/secrets": (_, name) =>
      worker(name).bindings.filter(({ type }) => type === "secret_text"),
    "GET /workers/scripts/(.+)/settings": (_, name) => ({ bindings: worker(name).bindings }),
    "GET /workers/scripts/(.+)/deployments": (_, name) => worker(name) && { deployments: [] },
    "GET /queues": ({ url }) => {
      const names = url.searchParams.getAll("name");
      return firstPage(
        account.queues.filter(({ queue_name }) => names.includes(queue_name)),
        url,
      );
    },
    "POST /queues": async ({ request }) =>
      add(account.queues, { ...(await request.json()), queue_id: randomUUID(), consumers: [] }),
    "(?:POST|PUT) /queues/([^/]+)/consumers.*": async ({ request }, id) => {
      const consumer = await request.json();
      const queue = account.queues.find(({ queue_id }) => queue_id === id);
      if (request.method === "POST" && queue.consumers.length > 0) fail(11004, "The queue has a consumer.", 400);
      queue.consumers = [{ ...consumer, script: consumer.script_name, consumer_id: randomUUID() }];
      return queue.consumers[0];
    },
    // Cloudflare asks only for the static files that it lacks.
    "POST /workers/scripts/.+/assets-upload-session": async ({ request }) => {
      account.manifest = (await request.json()).manifest;
      const lacking = Object.values(account.manifest).flatMap(({ hash }) => (account.files.has(hash) ? [] : hash));
      return { jwt: "static-files", buckets: lacking.length > 0 ? [lacking] : [] };
    },
    "POST /workers/assets/upload": async ({ request }) => {
      for (const [hash, file] of await request.formData()) account.files.set(hash, await file.text());
      return { jwt: "static-files" };
    },
    "PUT /workers/scripts/([^/]+)": upload,
    "POST /workers/scripts/(.+)/versions": upload,
    "POST /workers/scripts/.+/deployments": () => ({ id: randomUUID() }),
    "PATCH /workers/scripts/.+/script-settings": () => ({}),
    "(?:GET|POST) /workers/scripts/.+/subdomain": () => ({ enabled: true, previews_enabled: false }),
    "PUT /workers/scripts/(.+)/schedules": async ({ request }, name) =>
      Object.assign(worker(name), { schedules: await request.json() }),
    "PUT /workers/scripts/.+/domains/records": async ({ request }) =>
      add(account.domains, (await request.json()).origins),
    "GET /workers/subdomain": () => ({ subdomain: "team" }),
  };

  async function answer(request) {
    const url = new URL(request.url);
    if (url.pathname === "/graphql") return { data: { viewer: { accounts: [] } } };
    const call = `${request.method} ${url.pathname.replace(`/accounts/${ACCOUNT}`, "")}`;
    if (account.failing?.test(call)) fail(10042, "The stand-in refuses this call.", 400);
    for (const [pattern, handle] of Object.entries(routes)) {
      const match = new RegExp(`^${pattern}$`).exec(call);
      if (match) return { success: true, errors: [], result: await handle({ request, url }, match[1]) };
    }
    unexpected.push(call);
    return fail(7003, `No route for ${call}.`);
  }

  const server = createServer(async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = method === "GET" ? undefined : await buffer(incoming);
    const reply = await answer(new Request(`http://localhost${url}`, { method, headers, body })).catch((error) => {
      outgoing.statusCode = error.status ?? 400;
      return { success: false, result: null, errors: [{ code: error.code, message: error.message }] };
    });
    outgoing.setHeader("content-type", "application/json").end(JSON.stringify(reply));
  });
  // As wrangler's proxy, it also stops any request that is meant for another host.
  server.on("connect", ({ url }, socket) => unexpected.push(`CONNECT ${url}`) && socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");

  const origin = `http://127.0.0.1:${server.address().port}`;
  const env = {
    CLOUDFLARE_API_BASE_URL: origin,
    CLOUDFLARE_ACCOUNT_ID: ACCOUNT,
    CLOUDFLARE_API_TOKEN: "stand-in",
    https_proxy: origin,
    HTTPS_PROXY: origin,
    no_proxy: "127.0.0.1",
    NO_PROXY: "127.0.0.1",
  };
  return { account, unexpected, env, stop: () => server.close() };
}
