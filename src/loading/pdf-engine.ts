import { MAX_PAGES } from "../core/document.ts";
import { LITEPARSE_OPTIONS, type PdfEngine } from "../extract/read/pdf/engine.ts";
import type { SourceFile } from "../extract/read/read-files.ts";

/** Fewer than the command takes at once, because WebAssembly never gives back the memory that a batch needed. */
const BATCH_PAGES = 25;

/** LiteParse's WebAssembly build. It is imported and started here, so that no other request pays for it. */
export async function openPdf(file: SourceFile): Promise<PdfEngine> {
  const [{ initSync, LiteParse }, { default: module }] = await Promise.all([
    import("@llamaindex/liteparse-wasm"),
    import("@llamaindex/liteparse-wasm/liteparse_wasm_bg.wasm"),
  ]);
  initSync({ module });
  const options = { ...LITEPARSE_OPTIONS, maxPages: MAX_PAGES };
  return {
    async *batches() {
      const parser = new LiteParse(options);
      const session = await parser.openBatchSession(await file.read(), BATCH_PAGES).finally(() => parser.free());
      try {
        for (let batch = await session.nextBatch(); batch; batch = await session.nextBatch()) {
          yield { totalPages: session.totalPages, pages: batch.result.pages };
        }
      } finally {
        session.free();
      }
    },
    async readUpright(turned) {
      const targetPages = turned.map(({ page }) => page).join(",");
      const parser = new LiteParse({
        ...options,
        targetPages,
        pageOrientationCorrections: turned,
        emitWordBoxes: true,
      });
      return (await parser.parse(await file.read()).finally(() => parser.free())).pages;
    },
  };
}
