import { once } from "node:events";
import { connect, createServer, type NetConnectOpts, type Server, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { freePort } from "../free-port";

/** A point in a server's talk with a store. */
export interface Moment {
  store: "mysql" | "redis";
  /** `unsent` holds back a request that matches, `sent` the reply to one, and `reply` a reply that matches. */
  at: "unsent" | "sent" | "reply";
  pattern: RegExp;
  /** Otherwise only a server comes to it. */
  isMovers?: true;
}

/** Stands for `stockade shard move` where a server's number would. */
export const MOVER = -1;

/** A connection that stands still at a moment, until one of its two methods is called. */
export interface Caught {
  server: number;
  release(): void;
  /** Drops what was held back, and breaks the connection. The store still finishes what it has been sent. */
  cut(): void;
}

/** The ways in which Sentinel and Cluster name a node. Every port has five digits, so lengths stay right. */
const NODE_ADDRESS = /(127\.0\.0\.1(?::|\r\n:|\r\n(?:\$4\r\nport\r\n)?\$5\r\n))(\d{5})/g;

/** Proxies between each server and each store, which can stop a connection at a chosen moment. */
export class Wiretap {
  private readonly listeners: Server[] = [];
  private readonly sockets = new Set<Socket>();
  private trap: { moment: Moment; spring(caught: Caught): void } | undefined;

  /** Gives the DATABASE_URL for one server. */
  async proxyMysql(server: number, databaseUrl: string): Promise<string> {
    const url = new URL(databaseUrl);
    const port = await this.listen(server, "mysql", { path: url.searchParams.get("socketPath") as string });
    return `mysql://${url.username}@127.0.0.1:${port}${url.pathname}`;
  }

  /** Gives the REDIS_URL for one server. The nodes that Redis names in its replies become proxies too. */
  async proxyRedis(server: number, redisUrl: string, ports: number[]): Promise<string> {
    const proxies = new Map<number, number>();
    const redirect = (text: string): string =>
      text.replace(NODE_ADDRESS, (_, host, port) => host + (proxies.get(Number(port)) ?? port));
    for (const port of ports) {
      proxies.set(port, await this.listen(server, "redis", { host: "127.0.0.1", port, noDelay: true }, redirect));
    }
    return redirect(redisUrl);
  }

  /** Stops the first connection that comes to this moment. Undefined if none does in time. */
  catch(moment: Moment, waitMs = 5_000): Promise<Caught | undefined> {
    return new Promise((resolve) => {
      const spring = (caught?: Caught): void => {
        clearTimeout(timer);
        this.trap = undefined;
        resolve(caught);
      };
      const timer = setTimeout(spring, waitMs);
      this.trap = { moment, spring };
    });
  }

  /** Stops every connection that comes to this moment within `ms`, and then lets them go on. Gives how many it stopped. */
  async holdAll(moment: Moment, ms: number): Promise<number> {
    const all: Caught[] = [];
    this.trap = { moment, spring: (caught) => all.push(caught) };
    await sleep(ms);
    this.trap = undefined;
    for (const { release } of all) release();
    return all.length;
  }

  close(): void {
    for (const listener of this.listeners) listener.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private async listen(
    server: number,
    store: Moment["store"],
    target: NetConnectOpts,
    redirect?: (text: string) => string,
  ): Promise<number> {
    const port = await freePort();
    const listener = createServer({ noDelay: true }, (near) =>
      this.join(server, store, near, connect(target), redirect),
    );
    this.listeners.push(listener);
    await once(listener.listen(port, "127.0.0.1"), "listening");
    return port;
  }

  private join(
    server: number,
    store: Moment["store"],
    near: Socket,
    far: Socket,
    redirect?: (text: string) => string,
  ): void {
    let held: { to: Socket; chunks: Buffer[] } | undefined;
    const pass = (to: Socket, chunk: Buffer): void => {
      if (held?.to === to) held.chunks.push(chunk);
      else if (to.writable) to.write(chunk);
    };
    const watch = (chunk: Buffer, isReply: boolean): void => {
      if (held || this.trap?.moment.store !== store) return;
      const { at, pattern, isMovers = false } = this.trap.moment;
      if (isMovers !== (server === MOVER)) return;
      if (isReply !== (at === "reply") || !pattern.test(chunk.toString("latin1"))) return;
      const hold = { to: at === "unsent" ? far : near, chunks: [] };
      held = hold;
      const release = (): void => {
        held = undefined;
        for (const each of hold.chunks) pass(hold.to, each);
      };
      this.trap.spring({ server, release, cut: () => near.destroy() });
    };

    near.on("data", (chunk) => {
      watch(chunk, false);
      pass(far, chunk);
    });
    far.on("data", (chunk) => {
      watch(chunk, true);
      const namesNode = redirect && chunk.includes("127.0.0.1");
      pass(near, namesNode ? Buffer.from(redirect(chunk.toString("latin1")), "latin1") : chunk);
    });
    const tie = (socket: Socket, other: Socket): void => {
      this.sockets.add(socket.on("error", () => {}));
      socket.on("close", () => {
        this.sockets.delete(socket);
        other.end();
      });
    };
    tie(near, far);
    tie(far, near);
  }
}
