import { isRunByNpx } from "../runtime/settings";
import { say } from "./output";

const STOP_WAIT_MS = 60_000;

/**
 * Aborts on Ctrl-C, SIGTERM or a closed terminal, and leaves the process to finish. A repeat is ignored, since npm
 * passes on a Ctrl-C that the terminal has already delivered.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => controller.abort());
  if (isRunByNpx()) {
    const shell = process.ppid;
    setInterval(() => process.ppid === shell || controller.abort(), 200).unref();
  }
  controller.signal.addEventListener("abort", () => {
    say("Stopping…");
    setTimeout(() => {
      say("Stockade could not stop cleanly within a minute.");
      process.exit(1);
    }, STOP_WAIT_MS).unref();
  });
  return controller.signal;
}

export function stopped(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));
}
