import type { IncomingMessage, ServerResponse } from "node:http";
import { format } from "node:util";
import type { Logger } from "pino";
import { PATH_HEADER } from "../services/auth/sessions";
import { withoutSecrets } from "./log";
import { PACKAGE_ROOT } from "./paths";
import { addSecurityHeaders } from "./security-headers";
import { localUrl, type Settings } from "./settings";

export interface Dashboard {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** Starts Next.js inside this process: on the finished build or, with `dev`, with hot reload. */
export async function openDashboard(
  address: Pick<Settings, "host" | "port">,
  dev: boolean,
  log: Logger,
): Promise<Dashboard> {
  // Next.js and React read these as they load.
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Where Next.js calls itself after an action. Behind a TLS proxy it would otherwise try https on this port.
    __NEXT_PRIVATE_ORIGIN: localUrl(address),
  });
  if (!dev) sendConsoleTo(log);
  const { default: next } = await import("next");
  const app = next({ dev, hostname: address.host, port: address.port, dir: PACKAGE_ROOT });
  await app.prepare();
  const render = app.getRequestHandler();
  return {
    handle(request, response) {
      addSecurityHeaders(request, response, dev);
      request.headers[PATH_HEADER] = request.url;
      return render(request, response);
    },
    close: () => app.close(),
  };
}

/** Next.js and better-auth write to the console, with all that an error holds, such as a failed query's values. */
function sendConsoleTo(log: Logger): void {
  const levels = { log: "debug", info: "debug", warn: "warn", error: "error" } as const;
  for (const method of ["log", "info", "warn", "error"] as const) {
    console[method] = (...parts: unknown[]): void => {
      const words = parts.filter((part) => typeof part !== "object");
      log[levels[method]]({ err: parts.find((part) => part instanceof Error) }, withoutSecrets(format(...words)));
    };
  }
}
