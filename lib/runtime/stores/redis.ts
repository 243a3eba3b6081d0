import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Daemon, Launch } from "./daemon";
import { findPrograms, type Say } from "./programs";
import { OLDEST_REDIS } from "./releases";

export function redisDaemon(parent: string, sockets: string, say: Say): Daemon {
  const folder = join(parent, "redis");
  const socket = join(sockets, "redis.sock");
  return {
    name: "Redis",
    folder,
    socket,
    url: socket,
    async prepare(): Promise<Launch> {
      const [program] = await findPrograms([OLDEST_REDIS], say);
      say(`Starting Redis ${program.series}…`);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const config = {
        dir: folder,
        port: "0",
        unixsocket: socket,
        unixsocketperm: "700",
        // Nothing is saved: the engine reloads Redis from MySQL.
        save: "",
        "maxmemory-policy": "noeviction",
        "set-proc-title": "no",
      };
      return { ...program, args: Object.entries(config).flatMap(([name, value]) => [`--${name}`, value]) };
    },
  };
}
