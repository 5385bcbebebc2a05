import { MAX_SERVER_FILE_BYTES } from "../../core/job.ts";
import { element } from "../dom.ts";
import { request } from "./api.ts";
import { words } from "./words.ts";

async function upload(file: File, progress: HTMLProgressElement): Promise<void> {
  if (file.size > MAX_SERVER_FILE_BYTES) {
    throw new Error(words.tooLarge(MAX_SERVER_FILE_BYTES / 1024 / 1024, `folio ingest FILE --url ${location.origin}`));
  }
  await request("POST", `files?${new URLSearchParams({ name: file.name })}`, file, (share) =>
    Object.assign(progress, { value: share }),
  );
}

/** Takes files by drop or by choice. They are sent one at a time, since the server holds each in memory. */
export function dropZone(onUploaded: () => void): HTMLElement {
  const input = element("input", {
    type: "file",
    multiple: "",
    accept: ".pdf,.htm,.html,.xhtml,.txt",
    "aria-label": words.choose,
  });
  const zone = element("div", { class: "drop" }, words.drop, input);
  const uploads = element("ul", { class: "uploads", "aria-live": "polite" });
  let earlierUploads = Promise.resolve();

  const take = (files: Iterable<File>): void => {
    for (const file of files) {
      const progress = element("progress", { value: "0", "aria-label": file.name });
      const row = uploads.appendChild(element("li", {}, element("strong", {}, file.name), progress));
      earlierUploads = earlierUploads
        .then(() => upload(file, progress))
        .then(
          () => {
            row.remove();
            onUploaded();
          },
          (error: Error) => progress.replaceWith(element("p", { role: "alert" }, error.message)),
        );
    }
  };
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  // The whole window takes a drop, since a near miss would otherwise open the file in place of this page.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (zone.isConnected) take([...(event.dataTransfer?.files ?? [])]);
  });
  return element("section", {}, zone, uploads);
}
