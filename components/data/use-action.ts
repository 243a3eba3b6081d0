import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { useShop } from "@/components/shell/shop";
import { type Refusal, UNAVAILABLE } from "@/lib/stock/results";

export interface Action<Input, Outcome> {
  /** Never rejects: a call that gets no answer is `unavailable`. */
  run: (input: Input) => Promise<Outcome | Refusal>;
  pending: boolean;
  /** Of the last run. */
  refusal: Extract<Outcome, { ok: false }> | Refusal | null;
  reset: () => void;
}

/** Calls a server action, and then refreshes the reads on screen. */
export function useAction<Input, Outcome extends { ok: boolean }>(
  action: (input: Input) => Promise<Outcome>,
): Action<Input, Outcome> {
  const client = useQueryClient();
  const [pending, setPending] = useState(false);
  const [refusal, setRefusal] = useState<Action<Input, Outcome>["refusal"]>(null);

  async function run(input: Input): Promise<Outcome | Refusal> {
    setPending(true);
    setRefusal(null);
    const outcome = await action(input).catch(() => UNAVAILABLE);
    void client.invalidateQueries({ queryKey: ["read"] });
    if (!outcome.ok) setRefusal(outcome as Refusal);
    setPending(false);
    return outcome;
  }

  return { run, pending, refusal, reset: () => setRefusal(null) };
}

/** For an action whose first argument is the shop's id. */
export function useShopAction<Input, Outcome extends { ok: boolean }>(
  action: (shopId: number, input: Input) => Promise<Outcome>,
): Action<Input, Outcome> {
  const { id } = useShop();
  return useAction((input: Input) => action(id, input));
}
