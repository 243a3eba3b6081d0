// An answer stays in memory until its reader has taken it, and a reader can stop for good.
import type { ServerResponse } from "node:http";
import { MEGABYTE } from "../stock/limits";
import { groupBy } from "../util/group-by";

const MAX_UNSENT_BYTES = 32 * MEGABYTE;
/** The rest of a shop's page or data waits in the renderer or a compressor, unmeasured, so each counts as this much. */
const SHOP_PAGE_BYTES = 2 * MEGABYTE;

interface Stalled {
  response: ServerResponse;
  bytes: number;
  /** The connection's total when it last grew, and the look at which that was. */
  written: number;
  since: number;
}

/** Closes connections while answers that are not being read take too much. A cut answer is as safe to ask for again as a lost one. */
export class UnsentAnswers {
  private stalled = new Map<ServerResponse, Stalled>();
  private looks = 0;

  /** Call it several times a second, with all that are under way. */
  look(responses: Iterable<ServerResponse>): void {
    const before = this.stalled;
    [this.stalled, this.looks] = [new Map(), this.looks + 1];
    for (const response of responses) {
      const { writableLength, req } = response;
      if (writableLength === 0) continue;
      const [written, earlier] = [req.socket.bytesWritten, before.get(response)];
      const bytes = Math.max(writableLength, req.url?.startsWith("/shops/") ? SHOP_PAGE_BYTES : 0);
      this.stalled.set(response, {
        response,
        bytes,
        written,
        since: earlier?.written === written ? earlier.since : this.looks,
      });
    }
    // One that has only just been written is on its way.
    const waiting = [...this.stalled.values()]
      .filter(({ since }) => since < this.looks)
      .sort((a, b) => a.since - b.since);
    const readers = [
      ...groupBy(waiting, ({ response: { req } }) => req.headers.authorization ?? req.headers.cookie).values(),
    ];
    // The reader who has the most loses the one that has waited longest. A single answer may be of any size.
    for (let count = waiting.length; count > 1 && bytesOf(readers.flat()) > MAX_UNSENT_BYTES; count--) {
      const most = readers.reduce((a, b) => (bytesOf(b) > bytesOf(a) ? b : a));
      most.shift()?.response.req.socket.destroy();
    }
  }
}

function bytesOf(answers: Stalled[]): number {
  return answers.reduce((sum, { bytes }) => sum + bytes, 0);
}
