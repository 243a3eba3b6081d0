import type { IncomingMessage, ServerResponse } from "node:http";
import { localeOf } from "../../messages/locale-of";
import { translatorFor } from "../../messages/translator";
import { type Answer, send } from "../api/answers";
import { DATA_PATH, serveData, visitorHeaders } from "../dashboard/data-route";
import { createPageCalls } from "../dashboard/page-calls";
import { RequestQueue } from "../dashboard/request-queue";
import type { Context } from "../services/context";
import { sendConsoleTo } from "./log";
import { type Address, openNext } from "./renderer/next";
import { openRendererThread } from "./renderer/on-thread";
import { addSecurityHeaders } from "./security-headers";

const [PAGE_TURN_MS, READ_TURN_MS] = [250, 50];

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
  // Apart, so that open screens stay live however many ask for pages.
  const [pages, reads] = [new RequestQueue(PAGE_TURN_MS), new RequestQueue(READ_TURN_MS)];
  return {
    async handle(request, response) {
      addSecurityHeaders(request, response, dev);
      if (DATA_PATH.test(request.url ?? "")) return serveData(context, reads, request, response);
      if (await pages.enter(request, response)) return renderer.render(request, response);
      send(response, busyPage(request));
    },
    close: renderer.close,
  };
}

/** A browser loads it again by itself. */
function busyPage(request: IncomingMessage): Answer {
  const t = translatorFor(localeOf(visitorHeaders(request)));
  const headers = { "content-type": "text/plain; charset=utf-8", "retry-after": "2", refresh: "2" };
  return { status: 503, headers, body: t("common.busyPage") };
}
