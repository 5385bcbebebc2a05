import viewerCode from "../../../dist/viewer.txt";
import viewerHash from "../../../dist/viewer-hash.txt";
import { viewerKey } from "./ids.ts";

/** This release's browser code, and the SHA-256 that names it. */
export const CURRENT_VIEWER = { code: viewerCode, hash: viewerHash };

/** Only a memo of what storage has confirmed, which spares all chart calls but an isolate's first a round trip. */
const bucketsWithViewer = new WeakSet<R2Bucket>();

/** Puts this release's viewer where later releases will find it. */
export async function keepViewer(bucket: R2Bucket): Promise<void> {
  if (bucketsWithViewer.has(bucket)) return;
  const key = viewerKey(viewerHash);
  if (!(await bucket.head(key))) {
    try {
      await bucket.put(key, viewerCode);
    } catch (error) {
      // R2 refuses writes that race for one key; the winner wrote the same bytes.
      if (!(await bucket.head(key))) throw error;
    }
  }
  bucketsWithViewer.add(bucket);
}

/** The viewer of this or any earlier release. */
export async function loadViewer(bucket: R2Bucket, hash: string): Promise<string | undefined> {
  return hash === viewerHash ? viewerCode : (await bucket.get(viewerKey(hash)))?.text();
}
