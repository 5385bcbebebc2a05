import { setTimeout as sleep } from "node:timers/promises";
import { fetch } from "miniflare";
import { time } from "../shared/measure.ts";

/** The Worker gets a pause after each collection, or it would hardly move. */
const MAX_PAUSE_MS = 100;

interface HeapUsage {
  usedSize: number;
  backingStorageSize?: number;
}

/**
 * The peak heap and buffers of the Worker's isolate during a job, in megabytes, sampled through its inspector whenever
 * the Worker waits. Garbage is included, unless `collectsGarbage` has it collected before each sample.
 */
export async function peakHeapDuring(
  inspector: URL,
  job: () => Promise<unknown>,
  { collectsGarbage = false } = {},
): Promise<number> {
  const { webSocket } = await fetch(inspector.href.replace(/^ws/, "http"), { headers: { upgrade: "websocket" } });
  if (!webSocket) throw new Error("The Worker's inspector refused the connection.");
  const waiting = new Map<number, (usage: HeapUsage) => void>();
  webSocket.addEventListener("message", ({ data }) => {
    const { id, result } = JSON.parse(String(data));
    waiting.get(id)?.(result);
  });
  webSocket.accept();
  const ask = (method: string, params?: object): Promise<HeapUsage> =>
    new Promise((settle) => {
      waiting.set(waiting.size + 1, settle);
      webSocket.send(JSON.stringify({ id: waiting.size, method, params }));
    });

  if (collectsGarbage) await ask("HeapProfiler.startSampling", { samplingInterval: 2 ** 30 });
  let isRunning = true;
  const done = job();
  void Promise.allSettled([done]).then(() => {
    isRunning = false;
  });
  let peak = 0;
  for (let isLast = false; !isLast; ) {
    isLast = !isRunning;
    // HeapProfiler.collectGarbage waits for the Worker's next request, but asking for a profile collects at once.
    const collectingMs = collectsGarbage ? await time(() => ask("HeapProfiler.getSamplingProfile")) : 0;
    const { usedSize, backingStorageSize = 0 } = await ask("Runtime.getHeapUsage");
    peak = Math.max(peak, usedSize + backingStorageSize);
    await sleep(Math.min(collectingMs, MAX_PAUSE_MS));
  }
  if (collectsGarbage) await ask("HeapProfiler.stopSampling");
  webSocket.close();
  await done;
  return peak / 2 ** 20;
}
