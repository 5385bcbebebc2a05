import { execaNode, type Options } from "execa";
import { Refusal } from "../../src/core/refusal.ts";
import { QUIET_WRANGLER, WRANGLER } from "../server/package.ts";

/** A notice, such as the one about a proxy, may stand before the JSON. */
function parseReply<Reply>(output: string): Reply {
  return JSON.parse(output.slice(output.search(/^[[{]/m)));
}

/** Runs wrangler in a deployment's folder, with the configuration written there. */
export class Wrangler {
  constructor(private readonly folder: string) {}

  private async run(args: string[], { env, ...options }: Options = {}): Promise<string> {
    const { failed, stdout, stderr } = await execaNode(WRANGLER, [...args, "--config", "wrangler.toml"], {
      cwd: this.folder,
      nodeOptions: [],
      reject: false,
      stdin: "ignore",
      // A log level would change what wrangler prints.
      env: { ...QUIET_WRANGLER, FORCE_COLOR: "0", WRANGLER_LOG: undefined, ...env },
      ...options,
    });
    if (!failed) return String(stdout);
    const error = `\`wrangler ${args.join(" ")}\` failed.${stderr ? `\n${stderr}\n` : ""}`;
    throw new Refusal([{ error, suggestion: "Mend that and deploy again: whatever was created is reused." }]);
  }

  async runQuietly(...args: string[]): Promise<void> {
    await this.run(args);
  }

  /** With the terminal attached, so that wrangler can ask its questions. */
  async runInTerminal(args: string[], env: Record<string, string> = {}): Promise<void> {
    await this.run(args, { stdin: "inherit", stdout: "inherit", stderr: "inherit", env });
  }

  async json<Reply>(...args: string[]): Promise<Reply> {
    return parseReply(await this.run(args));
  }

  /** Returns nothing when the command fails with a message that matches `absent`. */
  async textUnless(absent: RegExp, ...args: string[]): Promise<string | undefined> {
    try {
      return await this.run(args);
    } catch (error) {
      if (error instanceof Refusal && absent.test(error.message)) return undefined;
      throw error;
    }
  }

  async jsonUnless<Reply>(absent: RegExp, ...args: string[]): Promise<Reply | undefined> {
    const output = await this.textUnless(absent, ...args);
    return output === undefined ? undefined : parseReply(output);
  }
}
