// Anyone can ask for a page, as often as they like. Few are worked on at once, and only so many are kept.
import type { IncomingMessage, ServerResponse } from "node:http";
import { CLIENT_ADDRESS_HEADER } from "../services/auth/attempts";
import { FairQueue } from "../services/heavy/fair-queue";
import { groupBy } from "../util/group-by";

/** More would be answered no sooner, as one thread does the work, and would take more from orders. */
export const AT_ONCE = 2;
/** Waiting, or being answered. */
export const MAX_REQUESTS = 256;

interface Kept {
  address: string;
  drop(): void;
}

/** Clients' addresses take turns. When it is full, the address that has the most requests loses its newest. */
export class RequestQueue {
  private readonly turns = new FairQueue<string>(AT_ONCE, AT_ONCE);
  private readonly kept = new Set<Kept>();

  /** An answer that takes over `turnMs` is waiting for a store or for its reader, so the next need not wait for it. */
  constructor(private readonly turnMs: number) {}

  /** Resolves when it is the request's turn, or with false if it is to be turned away. */
  async enter({ headers }: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const waiting = new AbortController();
    const own: Kept = { address: `${headers[CLIENT_ADDRESS_HEADER]}`, drop: () => waiting.abort() };
    response.once("close", () => this.kept.delete(own) && waiting.abort());
    if (this.kept.add(own).size > MAX_REQUESTS) this.dropOne();
    const leave = await this.turns.enter(own.address, waiting.signal).catch(() => undefined);
    if (!leave) return false;

    own.drop = () => response.destroy();
    setTimeout(leave, this.turnMs).unref();
    response.once("close", leave);
    return true;
  }

  private dropOne(): void {
    const byAddress = [...groupBy(this.kept, ({ address }) => address).values()];
    const newest = byAddress.reduce((most, each) => (each.length >= most.length ? each : most)).at(-1) as Kept;
    this.kept.delete(newest);
    newest.drop();
  }
}
