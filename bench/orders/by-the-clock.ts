/** Sends on a schedule and not by the answers, so that a stall counts for every order that it would have met. Gives the way to stop. */
export function byTheClock(perSecond: number, send: (number: number) => unknown): () => void {
  const startMs = performance.now();
  let sent = 0;
  const clock = setInterval(() => {
    while (sent < ((performance.now() - startMs) * perSecond) / 1000) send(sent++);
  }, 5);
  return () => clearInterval(clock);
}
