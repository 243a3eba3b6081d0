import { once } from "node:events";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import { afterEach, beforeEach, expect, it } from "vitest";
import { temporaryFolder } from "../../../test/throwaway-stores";
import { announce, countPresent, socketFolder, withLock } from "./presence";

let parent: string;
beforeEach(async () => {
  parent = await temporaryFolder();
});
afterEach(() => rm(parent, { recursive: true }));

it("lets one holder at a time into the lock", async () => {
  const folder = await socketFolder(parent);
  let inside = 0;
  const crowds = await Promise.all(
    Array.from({ length: 6 }, () =>
      withLock(folder, async () => {
        const crowd = ++inside;
        await sleep(10);
        inside--;
        return crowd;
      }),
    ),
  );
  expect(crowds).toEqual([1, 1, 1, 1, 1, 1]);
});

it("forgets a process that was killed", async () => {
  const folder = await socketFolder(parent);
  const listen = "require('node:net').createServer().listen(process.argv[1], () => console.log('up'))";
  const other = execa("node", ["-e", listen, join(folder, "user-other")], { reject: false });
  await once(other.stdout, "data");
  expect(await countPresent(folder, "user")).toBe(1);
  other.kill("SIGKILL");
  await other;
  expect(await countPresent(folder, "user")).toBe(0);
  expect(await readdir(folder)).toEqual([]);
});

it("works in a folder whose path is too long for a socket, and keeps it private", async () => {
  const deep = join(parent, "库存 data ".repeat(15));
  await mkdir(join(deep, "run"), { recursive: true, mode: 0o755 });
  const folder = await socketFolder(deep);
  const withdraw = await announce(folder, "user");
  expect(await countPresent(await socketFolder(deep), "user")).toBe(1);
  expect((await stat(join(deep, "run"))).mode & 0o777).toBe(0o700);
  await withdraw();
  await rm(folder);
});
