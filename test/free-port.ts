import { once } from "node:events";
import { createServer } from "node:net";

const portsGiven = new Set<number>();

/** From below the range that the system hands out, so that it is still free when a killed server comes back. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = 10_000 + Math.floor(Math.random() * 22_000);
    if (portsGiven.has(port)) continue;
    portsGiven.add(port);
    const probe = createServer().listen(port, "127.0.0.1");
    const isFree = await once(probe, "listening").then(Boolean, () => false);
    await new Promise((resolve) => probe.close(resolve));
    if (isFree) return port;
  }
}
