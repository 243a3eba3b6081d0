import type { IncomingMessage, ServerResponse } from "node:http";
import { DATA_PATH, serveData } from "../dashboard/data-route";
import { createPageCalls } from "../dashboard/page-calls";
import type { Context } from "../services/context";
import { sendConsoleTo } from "./log";
import { type Address, openNext } from "./renderer/next";
import { openRendererThread } from "./renderer/on-thread";
import { addSecurityHeaders } from "./security-headers";

export interface Dashboard {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** With `dev`, pages are rendered on this thread, since hot reload needs the browser's own connection. */
export async function openDashboard(context: Context, address: Address, dev: boolean): Promise<Dashboard> {
  const { log } = context;
  const calls = createPageCalls(context);
  if (!dev) sendConsoleTo(log);
  const renderer = await (dev ? openNext(address, calls, dev) : openRendererThread(address, calls, log));
  // A fault behind one screen must not stop the orders.
  process.on("uncaughtException", (error) => log.error({ err: error }, "An error was not handled"));
  return {
    handle(request, response) {
      addSecurityHeaders(request, response, dev);
      return DATA_PATH.test(request.url ?? "")
        ? serveData(context, request, response)
        : renderer.render(request, response);
    },
    close: renderer.close,
  };
}
