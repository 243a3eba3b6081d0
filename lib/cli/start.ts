import { Option } from "commander";
import { readSettings } from "../runtime/settings";
import { ownerSetupPath } from "../services/auth/settings";
import { readLiveness } from "../services/live/liveness";
import { defineCommand } from "./command";
import { describeLiveness } from "./live";
import { type OutputOptions, print, say } from "./output";
import { stopped, stopSignal } from "./stop-signal";

interface StartOptions extends OutputOptions {
  apiOnly?: boolean;
  dev?: boolean;
}

export const startCommand = defineCommand("start", "serve the dashboard and the API, until Ctrl-C")
  .option("--api-only", "serve the API without the dashboard")
  .addOption(new Option("--dev").hideHelp())
  .action(async (options: StartOptions) => {
    const settings = readSettings();
    const stop = stopSignal();
    const { startServer } = await import("../runtime/server");
    const dashboard = options.apiOnly ? "none" : options.dev ? "dev" : "built";
    const { url, context, close } = await startServer(settings, { dashboard, say });
    try {
      const setupPath = await ownerSetupPath(context.home);
      const ownerLink = setupPath && context.publicUrl + setupPath;
      const invitation = ownerLink
        ? `\n\nOpen this link to create the owner's account. It works once:\n${ownerLink}\n`
        : "";
      const liveness = await readLiveness(context);
      const { isLive } = liveness;
      const quiet = isLive ? "" : `\n\n${describeLiveness(liveness)}`;
      print(options, { url, ownerLink, isLive }, `Stockade is running at ${url}${quiet}${invitation}`);
      await stopped(stop);
    } finally {
      await close();
    }
  });
