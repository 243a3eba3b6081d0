import type { IncomingMessage, ServerResponse } from "node:http";
import { PACKAGE_ROOT } from "./paths";
import { addSecurityHeaders } from "./security-headers";

export interface Dashboard {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** Starts Next.js inside this process: on the finished build or, with `dev`, with hot reload. */
export async function openDashboard(options: { dev: boolean; hostname: string; port: number }): Promise<Dashboard> {
  // Next.js and React read these as they load.
  Object.assign(process.env, { NODE_ENV: options.dev ? "development" : "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const app = next({ ...options, dir: PACKAGE_ROOT });
  await app.prepare();
  const render = app.getRequestHandler();
  return {
    handle(request, response) {
      addSecurityHeaders(request, response, options.dev);
      return render(request, response);
    },
    close: () => app.close(),
  };
}
