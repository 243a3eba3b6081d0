import type { Caller } from "../engine/types";
import type { Context } from "../services/context";
import { readOrder } from "../services/orders/read-order";
import { fingerprintOf } from "../util/ids";
import { type Command, type CommandResult, runCommand } from "./messages";
import type { Turn } from "./turn";

/**
 * Gives a message the same outcome however often it comes. The engine remembers what it applied but not what it
 * refused, so a refusal is in MySQL before anyone hears of it. After `unavailable`, call again.
 */
export async function decideOnce(
  context: Context,
  turn: Turn,
  caller: Caller,
  command: Command,
): Promise<CommandResult> {
  // Stored, so a field that is added to a command may change it only where the field is given.
  const digest = fingerprintOf(command);
  const earlier = await turn.find(digest);
  if (!earlier.ok) return earlier;
  if (earlier.outcome?.ok === false) return earlier.outcome;

  const result = await runCommand(context, caller, command);
  if (!result.ok && result.code === "unavailable") return result;
  if (command.type !== "pay" && result.ok) return result;
  // A payment has no id of its own, so the engine would refuse its repeat once the order has been cancelled.
  if (command.type === "pay" && earlier.outcome) {
    if (result.ok) return result;
    const read = await readOrder(context, caller, command);
    return read.ok ? { ...read, replayed: true } : read;
  }
  const recorded = await turn.record(digest, result);
  return recorded.ok ? result : recorded;
}
