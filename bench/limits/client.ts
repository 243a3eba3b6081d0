import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ROUTES } from "../../lib/api/routes";

const MAX_TRIES = 300;

/** The fields that a case goes on from. */
interface Answer {
  id?: string;
  code?: string;
  fits?: number;
  productId?: string;
  nextCursor?: string;
}

/** Each rejects on an answer that was not expected. A 503 is sent again, as the manual says. */
export interface Client {
  /** `send("POST /orders", body)`. It may be refused with the code `allowed`. */
  send(request: string, body?: object, allowed?: string): Promise<Answer>;
  /** Reads to the last byte, and parses nothing. */
  get(path: string): Promise<void>;
  checkOut(body: object): Promise<Answer>;
  /** One of the dashboard's reads or downloads. */
  screen(path: string, body?: object): Promise<void>;
  /** Asks, and reads nothing until the case is over. */
  stall(path: string): Promise<void>;
  isOver(): boolean;
}

export interface Target {
  url: string;
  shopId: number;
  apiKey: string;
  platformKey: string;
  cookie: string;
}

export interface Tally {
  answered: number;
  turnedAway: number;
  slowestMs: number;
  largestBytes: number;
}

/** The names of the API's calls that no case has made yet. */
export const uncalled = new Set(Object.values(ROUTES).flatMap((routes) => routes.map(({ name }) => name)));

function noteCall(method: string, path: string): void {
  for (const route of Object.values(ROUTES).flat()) {
    if (route.method === method && path.match(`^${route.path.replace(/{\w+}/g, "[^/?]+")}(\\?|$)`))
      uncalled.delete(route.name);
  }
}

export function openClient(
  { url, shopId, apiKey, platformKey, cookie }: Target,
  over: AbortSignal,
  tally: Tally,
): Client {
  /** Gives the body's start, or with `isWanted` all of it. */
  async function exchange(
    address: string,
    init: RequestInit,
    isWanted: boolean,
  ): Promise<{ ok: boolean; text: string }> {
    for (let tries = 1; tries <= MAX_TRIES; tries++) {
      const startMs = performance.now();
      const response = await fetch(address, init);
      const kept: Uint8Array[] = [];
      let bytes = 0;
      for await (const part of (response.body ?? []) as AsyncIterable<Uint8Array>) {
        if (isWanted || bytes === 0) kept.push(part);
        bytes += part.length;
        // A download of millions of rows outlasts any case.
        if (over.aborted && response.headers.has("content-disposition")) break;
      }
      const text = `${Buffer.concat(kept)}`;
      if (response.status !== 503 && !/^{"ok":false,"code":"(busy|unavailable)"/.test(text)) {
        tally.answered += 1;
        tally.slowestMs = Math.max(tally.slowestMs, performance.now() - startMs);
        tally.largestBytes = Math.max(tally.largestBytes, bytes);
        return { ok: response.ok && !text.startsWith('{"ok":false'), text };
      }
      tally.turnedAway += 1;
      await sleep(1_000);
    }
    throw new Error(`${address.slice(0, 200)} was turned away ${MAX_TRIES} times.`);
  }

  async function call(request: string, key: string, body?: object, allowed?: string, isWanted = true): Promise<Answer> {
    const [method = "", path = ""] = request.split(" ");
    noteCall(method, path);
    const sent = body instanceof Buffer ? body : JSON.stringify(body);
    const { ok, text } = await exchange(
      `${url}/api/v1${path}`,
      { method, headers: { authorization: `Bearer ${key}` }, body: sent },
      isWanted,
    );
    const answer: Answer = isWanted && text ? JSON.parse(text) : {};
    if (!ok && !(allowed && answer.code === allowed))
      throw new Error(`${request.slice(0, 200)} answered ${text.slice(0, 500)}`);
    return ok ? { ...answer, code: undefined } : answer;
  }

  return {
    send: (request, body, allowed) => call(request, apiKey, body, allowed),
    get: async (path) => void (await call(`GET ${path}`, apiKey, undefined, undefined, false)),
    // One that misses its half second is aborted.
    checkOut: (body) => call("POST /checkouts", platformKey, body, "checkout_aborted"),
    async screen(path, body) {
      const init = { method: body ? "POST" : "GET", headers: { cookie }, body: JSON.stringify(body) };
      const { ok, text } = await exchange(`${url}/shops/${shopId}/data/${path}`, init, false);
      if (!ok) throw new Error(`${path.slice(0, 200)} answered ${text.slice(0, 500)}`);
    },
    async stall(path) {
      const { hostname, port } = new URL(url);
      const socket = connect(Number(port), hostname).on("error", () => {});
      // Several, or the system's own buffers would take it all.
      socket
        .pause()
        .write(`GET /api/v1${path} HTTP/1.1\r\nHost: ${hostname}\r\nAuthorization: Bearer ${apiKey}\r\n\r\n`.repeat(4));
      if (!over.aborted) await once(over, "abort");
      socket.destroy();
    },
    isOver: () => over.aborted,
  };
}
