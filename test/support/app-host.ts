/** A chat host in miniature, to be bundled into a page: a sandboxed frame behind the MCP Apps package's own bridge. */
import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** The policy that the MCP Apps specification has a host build from a resource's `_meta`. */
function policyOf({ _meta }) {
  const connect = _meta.ui.csp.connectDomains.join(" ");
  return `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; connect-src ${connect}`;
}

async function showApp({ resource, result, theme }) {
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  frame.width = "720";
  document.body.replaceChildren(frame);

  const capabilities = { openLinks: {}, downloadFile: {} };
  const bridge = new AppBridge(null, { name: "Test host", version: "1" }, capabilities, { hostContext: { theme } });
  const asked = [];
  const record = async (request) => {
    asked.push(request);
    return {};
  };
  bridge.onopenlink = record;
  bridge.ondownloadfile = record;
  bridge.addEventListener("sizechange", ({ height }) => frame.setAttribute("height", String(height)));
  bridge.addEventListener("initialized", async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  });
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  const policy = `<meta http-equiv="Content-Security-Policy" content="${policyOf(resource)}">`;
  frame.srcdoc = resource.text.replace("<head>", `<head>${policy}`);
  Object.assign(globalThis, { bridge, asked });
}

Object.assign(globalThis, { showApp });
