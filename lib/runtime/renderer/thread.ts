// The thread that renders pages. It is bundled by itself, and holds no store and no use case.
import { createServer } from "node:http";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { PageCalls } from "../../dashboard/shared-calls";
import { MAX_HEAD_BYTES } from "../../stock/limits";
import { createLog, sendConsoleTo } from "../log";
import { type Address, openNext } from "./next";
import { portSocket } from "./port-socket";

export interface ThreadData {
  address: Address;
  logLevel: string;
  calls: MessagePort;
}

const { address, logLevel, calls }: ThreadData = workerData;
const log = createLog(logLevel);
sendConsoleTo(log);
const server = createBirpc<PageCalls>(
  {},
  { post: (call) => calls.postMessage(call), on: (hear) => calls.on("message", hear), timeout: -1 },
);
const { render } = await openNext(address, server, false);
// Room for the headers that the server adds.
const http = createServer({ maxHeaderSize: 2 * MAX_HEAD_BYTES }, (request, response) =>
  render(request, response).catch((error: unknown) => {
    log.error({ err: error }, "A request failed");
    response.destroy();
  }),
);
parentPort?.on("message", (port: MessagePort) => http.emit("connection", portSocket(port)));
parentPort?.postMessage("ready");
