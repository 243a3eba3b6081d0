import { Command } from "commander";
import { isLive } from "../services/live/gate";
import { readLiveness, setLive } from "../services/live/liveness";
import type { CopyOrigin, Liveness } from "../stock/installation/liveness";
import { defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { withContext } from "./with-context";

const WHY_QUIET: Record<CopyOrigin, string> = {
  restored: "it was restored from a backup",
  copied: "its database was copied or moved",
  declared: "it was marked as a copy",
};

export function describeLiveness({ isLive, origin }: Liveness): string {
  if (isLive) {
    return `This is the live installation: it sends webhooks and uses RabbitMQ, where they are set up.
If that is a mistake, run \`stockade live off\`.`;
  }
  return `This copy is quiet, because ${WHY_QUIET[origin ?? "copied"]}.
It sends no webhooks, and takes no orders from RabbitMQ and sends it no events.
If it is the live one, stop any other, then say so in the dashboard or run \`stockade live on\`.
It then sends every event that is waiting, also those of whatever you tried out here.`;
}

const SENT_ALREADY = `
If it was live by mistake, a receiver of its events may now skip the original's as seen.
Set each receiver's cursor back to the last event that the original sent.`;

function defineSwitch(name: "on" | "off", description: string): Command {
  return defineCommand(name, description).action(async (options: OutputOptions) => {
    const liveness = await withContext(async (context) => {
      await setLive(context, { isLive: name === "on" });
      return readLiveness(context);
    });
    print(options, liveness, describeLiveness(liveness) + (name === "off" ? SENT_ALREADY : ""));
  });
}

const MOVED = `The database is not where it was last live, so this installation is quiet for now.
The next server to start finds out whether it is a copy. If it is the live one, you can run \`stockade live on\`.`;

const status = defineCommand("status", "say which of the two it is").action(async (options: OutputOptions) => {
  const [stored, isOpen] = await withContext((context) => Promise.all([readLiveness(context), isLive(context)]));
  print(options, { ...stored, isLive: isOpen }, stored.isLive && !isOpen ? MOVED : describeLiveness(stored));
});

export const liveCommand = new Command("live")
  .description("say whether this is the live installation, or a quiet copy")
  .addCommand(status, { isDefault: true })
  .addCommand(defineSwitch("on", "send webhooks and use RabbitMQ, starting with all that is waiting"))
  .addCommand(defineSwitch("off", "send no webhooks, and leave RabbitMQ alone"));
