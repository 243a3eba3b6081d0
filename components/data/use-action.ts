import { useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { type AccountOutcome, write, writeToAccount } from "@/app/actions";
import { useShop } from "@/components/shell/shop";
import type { Refusal } from "@/lib/stock/results";
import type { AccountWrites, InputOf, OutcomeOf, Writes } from "./use-cases";

/** A write's `unavailable`. `sent` has it worded as an unknown outcome, which a read's is not. */
export const UNANSWERED = { ok: false, code: "unavailable", sent: true } as const;

/** Given before the write is looked at, so they say nothing of an earlier try. */
export const TURNED_AWAY = ["unauthorized", "forbidden", "too_many_attempts"];

type Answer = { ok: true } | { ok: false; code: string };
type RefusalOf<Outcome> = Extract<Outcome, { ok: false }> | Refusal;

export interface Action<Input, Outcome> {
  /** Never rejects: a call that gets no answer is `unavailable`. */
  run: (input: Input) => Promise<Outcome | Refusal>;
  pending: boolean;
  /** Of the last run. */
  refusal: RefusalOf<Outcome> | null;
  /** What was sent, for as long as its outcome is unknown. Only sending the same again finds that out safely. */
  unanswered: Input | undefined;
  reset: () => void;
}

interface ActionOptions<Input, Outcome> {
  /** The state on screen that a refusal speaks of. Once that changes, the refusal goes. */
  about?: string | number | boolean;
  /** For a write that is refused the second time because the first went through, as a removal is. */
  onSecondTry?: (refusal: RefusalOf<Outcome>, input: Input) => Promise<Outcome | Refusal> | Outcome | Refusal;
}

interface Failure<Input, Outcome> {
  refusal: RefusalOf<Outcome>;
  unanswered: Input | undefined;
  about: unknown;
}

/** Calls a server action, and then refreshes the reads on screen. */
function useAction<Input, Outcome extends Answer>(
  action: (input: Input) => Promise<Outcome>,
  { about, onSecondTry }: NoInfer<ActionOptions<Input, Outcome>> = {},
): Action<Input, Outcome> {
  const client = useQueryClient();
  const [pending, setPending] = useState(false);
  const [failure, setFailure] = useState<Failure<Input, Outcome> | null>(null);
  if (failure && failure.about !== about) setFailure(null);
  const unanswered = failure?.unanswered;

  async function ask(input: Input): Promise<Outcome | Refusal> {
    const answer = await action(input);
    const ambiguous = !answer.ok && unanswered !== undefined && onSecondTry;
    return ambiguous ? onSecondTry(answer as RefusalOf<Outcome>, input) : answer;
  }

  async function run(input: Input): Promise<Outcome | Refusal> {
    setPending(true);
    const answer = await ask(input).catch(() => UNANSWERED);
    void client.invalidateQueries({ queryKey: ["read"] });
    setPending(false);
    if (answer.ok) {
      setFailure(null);
      return answer;
    }
    const lost = answer.code === "unavailable";
    const refusal = lost ? UNANSWERED : (answer as RefusalOf<Outcome>);
    setFailure({
      refusal,
      about,
      unanswered: lost ? input : TURNED_AWAY.includes(answer.code) ? unanswered : undefined,
    });
    return refusal;
  }

  return {
    run,
    pending,
    refusal: pending ? null : (failure?.refusal ?? null),
    unanswered,
    reset: () => setFailure(null),
  };
}

export type ShopAction<Name extends keyof Writes> = Action<InputOf<Writes[Name]>, OutcomeOf<Writes[Name]>>;

export function useShopAction<Name extends keyof Writes>(
  name: Name,
  options?: ActionOptions<InputOf<Writes[Name]>, OutcomeOf<Writes[Name]>>,
): ShopAction<Name> {
  const { id } = useShop();
  return useAction((input) => write(id, name, input), options);
}

export function useAccountAction<Name extends keyof AccountWrites>(
  name: Name,
  options?: ActionOptions<InputOf<AccountWrites[Name]>, AccountOutcome<Name>>,
): Action<InputOf<AccountWrites[Name]>, AccountOutcome<Name>> {
  return useAction((input) => writeToAccount(name, input), options);
}
