import { once } from "node:events";
import { type IncomingMessage, request as requestOf, type ServerResponse } from "node:http";
import { join } from "node:path";
import { MessageChannel, Worker } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Logger } from "pino";
import type { PageCalls } from "../../dashboard/shared-calls";
import { MAX_HEAD_BYTES } from "../../stock/limits";
import { PACKAGE_ROOT } from "../paths";
import type { Address, Renderer } from "./next";
import { portSocket } from "./port-socket";
import type { ThreadData } from "./thread";

const BUNDLE = join(PACKAGE_ROOT, "dist", "server", "renderer.mjs");

/** Next.js on a thread of its own, so that no page holds up an order. If that thread dies, the next page starts another. */
export async function openRendererThread(address: Address, calls: PageCalls, log: Logger): Promise<Renderer> {
  let thread: Promise<Worker> | undefined;

  async function start(): Promise<Worker> {
    const { port1: own, port2: theirs } = new MessageChannel();
    createBirpc(calls, { post: (answer) => own.postMessage(answer), on: (hear) => own.on("message", hear) });
    const workerData: ThreadData = { address, logLevel: log.level, calls: theirs };
    const worker = new Worker(BUNDLE, { workerData, transferList: [theirs] });
    worker.on("error", (error) => log.error({ err: error }, "The thread that renders pages failed"));
    worker.on("exit", () => {
      thread = undefined;
    });
    await once(worker, "message");
    return worker;
  }

  thread = start();
  await thread;
  return {
    async render(request, response) {
      thread ??= start();
      forward(await thread, request, response);
    },
    async close() {
      await thread?.then(
        (worker) => worker.terminate(),
        () => {},
      );
    },
  };
}

function forward(worker: Worker, request: IncomingMessage, response: ServerResponse): void {
  if (response.destroyed) return;
  const { port1: own, port2: theirs } = new MessageChannel();
  worker.postMessage(theirs, [theirs]);
  const socket = portSocket(own);
  const { method, url: path, headers } = request;
  const options = { method, path, headers, maxHeaderSize: MAX_HEAD_BYTES, createConnection: () => socket };
  const forwarded = requestOf(options, (answer) => {
    // Those three are about the connection between the threads.
    const { connection: _, "keep-alive": __, "transfer-encoding": ___, ...passed } = answer.headers;
    // What a refused sender still sends is not waited for.
    if (!request.complete) response.shouldKeepAlive = false;
    // `pipeline` would add so many listeners that Node.js warns of a leak.
    answer.on("error", () => response.destroy()).pipe(response.writeHead(answer.statusCode as number, passed));
  });
  forwarded.on("error", () => response.headersSent || response.destroy());
  response.once("close", () => socket.destroy());
  request.pipe(forwarded);
}
