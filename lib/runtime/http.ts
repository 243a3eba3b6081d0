import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { type AddressInfo, isIP, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { CLIENT_ADDRESS_HEADER } from "../services/auth/attempts";
import { MAX_HEAD_BYTES } from "../stock/limits";
import type { Settings } from "./settings";
import { UnsentAnswers } from "./unsent";

/** Longer than a proxy's usual minute, so that the proxy is the one to close an idle connection. */
const KEEP_ALIVE_MS = 65_000;
/** Twice as long as the engine may wait for a store. */
const DRAIN_MS = 10_000;
const LOOK_AT_UNSENT_MS = 200;

export interface HttpServer {
  port: number;
  /** Answers by status code, since the start. */
  answered: Map<number, number>;
  /** Requests that came earlier have been kept waiting for this. */
  serve(listener: RequestListener): void;
  /** Takes no new connection, and resolves once what is in flight has been answered. */
  drain(): Promise<void>;
}

export async function listen({ host, port, trustedProxies }: Settings): Promise<HttpServer> {
  const early: Parameters<RequestListener>[] = [];
  let handle: RequestListener = (...exchange) => early.push(exchange);
  // By connection, because a collection whose keys come and go with each request keeps its garbage from dying young.
  const answering = new Map<Socket, ServerResponse | undefined>();
  const answered = new Map<number, number>();

  /** Those whose client sent the next request without waiting for them. */
  const overtaken = new Set<ServerResponse>();
  const inFlight = (): ServerResponse[] =>
    [...overtaken, ...answering.values()].filter((response) => response !== undefined);
  const unsent = new UnsentAnswers();
  const watching = setInterval(() => unsent.look(inFlight()), LOOK_AT_UNSENT_MS).unref();

  function onClose(this: ServerResponse): void {
    if (answering.get(this.req.socket) === this) answering.set(this.req.socket, undefined);
    else overtaken.delete(this);
    if (this.headersSent) answered.set(this.statusCode, (answered.get(this.statusCode) ?? 0) + 1);
  }

  /** Node.js never closes an answer that was waiting behind another, so its work would go on. */
  function onDisconnect(this: Socket): void {
    for (const response of [...overtaken, answering.get(this)]) {
      if (response?.req.socket === this && !response.socket) response.destroy().emit("close");
    }
    answering.delete(this);
  }

  const server = createServer(
    { keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: MAX_HEAD_BYTES },
    (request, response) => {
      stampClientIp(request, trustedProxies);
      const earlier = answering.get(request.socket);
      if (earlier) overtaken.add(earlier);
      answering.set(request.socket, response.on("close", onClose));
      if (!server.listening) response.shouldKeepAlive = false;
      handle(request, response);
    },
  );
  server.on("connection", (socket) => socket.on("close", onDisconnect));
  await once(server.listen({ host, port, backlog: 4096 }), "listening").catch((error: NodeJS.ErrnoException) => {
    throw new Error(whyNotListening(error, host, port));
  });

  return {
    port: (server.address() as AddressInfo).port,
    answered,
    serve(listener: RequestListener): void {
      handle = listener;
      for (const exchange of early.splice(0)) listener(...exchange);
    },
    async drain(): Promise<void> {
      server.close();
      for (const response of inFlight()) response.shouldKeepAlive = false;
      for (const [, response] of early) response.writeHead(503, { "retry-after": "1" }).end();
      const deadline = Date.now() + DRAIN_MS;
      while (Date.now() < deadline && inFlight().length > 0) await sleep(20);
      server.closeAllConnections();
      clearInterval(watching);
    },
  };
}

/** The sign-in limiter counts by this header, so a client must never be able to choose it. */
function stampClientIp({ headers, rawHeaders, socket }: IncomingMessage, trustedProxies: number): void {
  // Each proxy appends the address that it saw. Anything further left is the client's own word.
  const forwarded = trustedProxies > 0 ? String(headers["x-forwarded-for"]).split(",").at(-trustedProxies)?.trim() : "";
  const ip = forwarded && isIP(forwarded) ? forwarded : (socket.remoteAddress ?? "");
  // A request has its headers in two forms, and either may be read.
  if (CLIENT_ADDRESS_HEADER in headers) {
    for (let at = rawHeaders.length - 2; at >= 0; at -= 2) {
      if (rawHeaders[at]?.toLowerCase() === CLIENT_ADDRESS_HEADER) rawHeaders.splice(at, 2);
    }
  }
  rawHeaders.push(CLIENT_ADDRESS_HEADER, ip);
  headers[CLIENT_ADDRESS_HEADER] = ip;
}

function whyNotListening(error: NodeJS.ErrnoException, host: string, port: number): string {
  if (error.code === "EADDRINUSE")
    return `Port ${port} is taken on ${host}: stop what uses it, or set PORT to another.`;
  if (error.code === "EACCES") return `This user may not listen on port ${port}: set PORT to 1024 or higher.`;
  return `Stockade cannot listen on ${host} (${error.code}): set HOST to an address of this machine.`;
}
