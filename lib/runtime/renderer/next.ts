import type { IncomingMessage, ServerResponse } from "node:http";
import { PATH_HEADER, type PageCalls, shareCalls } from "../../dashboard/shared-calls";
import { PACKAGE_ROOT } from "../paths";

export interface Address {
  host: string;
  port: number;
  /** At which the server reaches itself. */
  url: string;
}

export interface Renderer {
  render(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** Starts Next.js on this thread: on the finished build or, with `dev`, with hot reload. */
export async function openNext({ host, port, url }: Address, calls: PageCalls, dev: boolean): Promise<Renderer> {
  shareCalls(calls);
  // Next.js and React read these as they load.
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // Where Next.js calls itself after an action. Behind a TLS proxy it would otherwise try https on this port.
    __NEXT_PRIVATE_ORIGIN: url,
  });
  const { default: next } = await import("next");
  const app = next({ dev, hostname: host, port, dir: PACKAGE_ROOT });
  await app.prepare();
  const handle = app.getRequestHandler();
  return {
    render(request, response) {
      request.headers[PATH_HEADER] = request.url;
      return handle(request, response);
    },
    close: () => app.close(),
  };
}
