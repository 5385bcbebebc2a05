import { utf8 } from "./replies.ts";
import { BadReply, Blocked } from "./service.ts";

const ERROR_PAGE_BYTES = 100_000;
const BLOCK_PAGE = /Undeclared Automated Tool|Request Rate Threshold Exceeded/i;
/** `<title>SEC.gov | File Unavailable</title>`, `<h1>502 Bad Gateway</h1>` */
const ERROR_TITLE =
  /<(title|h1)[^<>]*>\s*(SEC\.gov\s*\||[^<]{0,80}\b(error|not found|unavailable|under maintenance|access denied|forbidden|bad gateway)\b)/i;

/** EDGAR's filings are HTML and so are its error pages, which may come with status 200. */
export function checkNotErrorPage(bytes: Uint8Array): void {
  if (bytes.length > ERROR_PAGE_BYTES) return;
  const text = utf8(bytes);
  if (BLOCK_PAGE.test(text)) throw new Blocked("sent its page for blocked clients");
  if (ERROR_TITLE.test(text)) throw new BadReply("sent an HTML error page");
}

/** A short page that never names the form is not the form. */
export function checkPrimaryDocument(form: string): (bytes: Uint8Array) => Uint8Array {
  const formName = new RegExp(form.slice(0, 4).replace("-", "(\\W{0,3}|&#?\\w+;)"), "i");
  return (bytes) => {
    const text = bytes.length > ERROR_PAGE_BYTES ? form : utf8(bytes).replace(/<[^<>]*>/g, "");
    if (!formName.test(text)) throw new BadReply(`sent an HTML page that is not a ${form}`);
    return bytes;
  };
}
