// Whatever would tell the outside something, or take work from it, asks here first: a copy must not speak for the shop.
import type { Context } from "../context";
import { addressOf, sight } from "./home";

/** Asks MySQL each time, and throws if that fails. A database that has moved is not live until `watchHome` finds it so. */
export async function isLive(context: Pick<Context, "home">): Promise<boolean> {
  const { stored, here } = await sight(context);
  return stored?.isLive === true && addressOf(stored) === addressOf(here);
}
