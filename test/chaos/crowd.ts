import { setTimeout as sleep } from "node:timers/promises";
import type { Clients } from "./clients";
import { eventually } from "./eventually";
import { Random } from "./random";
import { marketOf, Trader } from "./trade";

const REGULARS = 32;
const RUSHERS = 256;
const BEAT_MS = 200;

/**
 * Regulars trade all the time, on a common beat that makes them race. A rush comes before each fault and is still in
 * flight when it strikes. So batches are large, which is cheap, and the run leaves most of the machine free.
 */
export class Crowd {
  readonly finished: Promise<unknown>;
  private readonly stopping = new AbortController();
  private readonly waiting: (() => void)[] = [];
  private quota = 0;

  constructor(
    private readonly clients: Clients,
    shops: { shopId: string }[],
    seed: string,
  ) {
    const markets = shops.map(({ shopId }) => marketOf(shopId));
    const onBeat = (): Promise<void> => sleep(BEAT_MS - (Date.now() % BEAT_MS));
    const inRush = async (): Promise<void> => {
      if (clients.history.length >= this.quota) await new Promise<void>((resume) => this.waiting.push(resume));
    };
    this.finished = Promise.all(
      Array.from({ length: REGULARS + RUSHERS }, (_, n) =>
        new Trader(clients, markets, new Random(`${seed} trader ${n}`), n < REGULARS ? onBeat : inRush).run(
          this.stopping.signal,
        ),
      ),
    );
  }

  /** Resolves once this many operations have been sent since the start. */
  async rushUntil(operations: number): Promise<void> {
    this.allow(operations);
    await eventually(async () => this.clients.history.length >= operations, Number.POSITIVE_INFINITY);
  }

  /** Each trader still sees its order through. */
  stop(): void {
    this.stopping.abort();
    this.allow(Number.POSITIVE_INFINITY);
  }

  private allow(quota: number): void {
    this.quota = quota;
    for (const resume of this.waiting.splice(0)) resume();
  }
}
