#!/usr/bin/env node
import { existsSync } from "node:fs";

const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 20 || (major === 20 && minor < 20)) {
  console.error(`Stockade needs Node.js 20.20 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

// An installed package comes ready built, and without its sources.
if (existsSync(new URL("../lib/cli", import.meta.url))) {
  const { bringUpToDate, EVERYTHING } = await import("./checkout.mjs");
  const [command, ...flags] = process.argv.slice(2);
  const servesPages = command === "start" && !flags.some((flag) => ["--api-only", "--help", "-h"].includes(flag));
  await bringUpToDate(servesPages ? EVERYTHING : ["dependencies", "server"]);
}

process.env.NODE_ENV = "production";
await import("../dist/server/stockade.mjs");
