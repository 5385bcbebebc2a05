import { hashSource } from "../../core/digest.ts";
import { contentSecurityPolicy } from "./policy.ts";
import { viewerTag } from "./stored-page.ts";

/** A stored page with its own viewer inside. A file has no headers, so it carries its policy too. */
export async function offlinePage(page: string, viewerHash: string, viewerCode: string): Promise<string> {
  const policy = contentSecurityPolicy({ script: await hashSource(viewerCode) });
  return page
    .replace("</head>", `<meta http-equiv="Content-Security-Policy" content="${policy}">\n</head>`)
    .replace(viewerTag(viewerHash), () => `<script>${viewerCode}</script>`);
}
