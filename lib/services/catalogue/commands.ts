import type { Caller } from "../../engine/types";
import type { ChangeStock } from "../../stock/commands";
import type { SkusResult } from "../../stock/results";
import type { Context } from "../context";

export function changeStock({ engine }: Context, caller: Caller, input: ChangeStock): Promise<SkusResult> {
  return engine.changeStock(caller, input);
}

export function archiveSkus({ engine }: Context, caller: Caller, input: { codes: string[] }): Promise<SkusResult> {
  return engine.archiveSkus(caller, input.codes);
}
