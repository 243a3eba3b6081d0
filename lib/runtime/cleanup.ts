/** Undoes a series of steps, last first. Every step runs, even after one has failed. */
export class Cleanup {
  private readonly steps: (() => unknown)[] = [];

  add(step: () => unknown): void {
    this.steps.push(step);
  }

  readonly run = async (): Promise<void> => {
    const step = this.steps.pop();
    if (!step) return;
    try {
      await step();
    } finally {
      await this.run();
    }
  };

  /** Runs `open`, which adds its steps, and undoes them at once if it fails. */
  static async guard<T>(open: (cleanup: Cleanup) => Promise<T>): Promise<T> {
    const cleanup = new Cleanup();
    try {
      return await open(cleanup);
    } catch (error) {
      await cleanup.run();
      throw error;
    }
  }
}
