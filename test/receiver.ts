import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { ShopEvent } from "../lib/stock/records/events";

interface Message {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  items: ShopEvent[];
}

export interface Receiver {
  url: string;
  connections: number;
  messages: Message[];
  /** A status to answer with, or a function that answers. */
  answer: number | ((response: ServerResponse, message: Message) => void);
  close(): void;
}

/** The other end of a webhook, on loopback. */
export async function startReceiver(answer: Receiver["answer"] = 204): Promise<Receiver> {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const message = { path: request.url ?? "", headers: request.headers, body, items: JSON.parse(body).items };
    receiver.messages.push(message);
    if (typeof receiver.answer === "number") response.writeHead(receiver.answer).end();
    else receiver.answer(response, message);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  server.on("connection", () => receiver.connections++);
  const receiver: Receiver = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    connections: 0,
    messages: [],
    answer,
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
