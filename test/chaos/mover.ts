import { setTimeout as sleep } from "node:timers/promises";
import { type Environment, runStockade } from "../stockade";

/** A run may fail by a fault, but not for ever. */
const MAX_FAILURES = 20;

/** Has the real command move the shops' shards to and fro, and runs it again whenever it is cut short. */
export class Mover {
  /** Of the run that is under way: where the shards go. */
  target: "east" | "west" = "west";
  output = "";
  private running: ReturnType<typeof runStockade> | undefined;
  private held: Promise<void> | undefined;
  private isStopping = false;

  constructor(
    private readonly env: Environment,
    private readonly bin: string,
    private readonly shardCount: number,
  ) {}

  /** Hand-overs that the command lived to report. */
  get handOvers(): number {
    return this.output.split("handed over").length - 1;
  }

  /** Resolves after `stop` or so many runs, with no move left unfinished. */
  async keepMoving(maxRuns = Number.POSITIVE_INFINITY): Promise<void> {
    for (let runs = 0; runs < maxRuns && !this.isStopping; runs++) {
      for (let failures = 0; !(await this.runOnce()); failures++) {
        if (failures === MAX_FAILURES) throw new Error(`A move cannot be finished:\n${this.output.slice(-2_000)}`);
        await sleep(200);
      }
      this.target = this.target === "west" ? "east" : "west";
    }
  }

  stop(): void {
    this.isStopping = true;
  }

  /** Gives a function that lets it run again. Until then, the servers must manage by themselves. */
  async kill(): Promise<() => Promise<void>> {
    let release = (): void => {};
    this.held = new Promise((resolve) => {
      release = resolve;
    });
    this.running?.kill("SIGKILL");
    await this.running;
    return async () => release();
  }

  private async runOnce(): Promise<boolean> {
    await this.held;
    const args = ["shard", "move", "--shard", `0-${this.shardCount - 1}`, "--to", this.target];
    this.running = runStockade(this.env, args, this.bin);
    const { exitCode, stderr } = await this.running;
    this.output += `${stderr}\n`;
    return exitCode === 0;
  }
}
