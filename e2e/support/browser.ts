import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { execa } from "execa";
import { findOnPath } from "../../lib/runtime/stores/programs";

export function browserOnPath(): string | undefined {
  return ["chromium", "chromium-browser", "google-chrome"].flatMap(findOnPath)[0];
}

export async function installBrowser(): Promise<void> {
  if (browserOnPath() || existsSync(chromium.executablePath())) return;
  console.error("Installing Chromium (once)…");
  const run = execa({
    stdout: "inherit",
    stderr: "inherit",
    preferLocal: true,
    env: { DEBIAN_FRONTEND: "noninteractive" },
  });
  // Ubuntu's package of that name is only a stub for a snap.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    await run`apt-get update -qq`;
    await run`apt-get install -qq -y --no-install-recommends chromium`;
  } else {
    await run`playwright install chromium`;
  }
}
