import { type ComponentProps, type ReactNode, useState } from "react";
import { Input } from "@/components/ui/input";
import { endOfDay, startOfDay, toLocalInput } from "@/components/ui/local-time";
import { useHydrated } from "@/components/ui/use-hydrated";

const EDGES = { start: startOfDay, end: endOfDay };

interface DayInputProps extends ComponentProps<"input"> {
  /** An instant, so that the server need not know the viewer's zone. */
  at: string | undefined;
  /** Which instant of a day stands for it. */
  edge: keyof typeof EDGES;
  onPick: (at: string | undefined) => void;
}

export function DayInput({ at = "", edge, onPick, ...props }: DayInputProps): ReactNode {
  const hydrated = useHydrated();
  // `at` follows a moment behind the keys, and showing it then would wipe a half-typed year.
  const [typed, setTyped] = useState<string | null>(null);
  const day = hydrated && !Number.isNaN(Date.parse(at)) ? toLocalInput(new Date(at)).slice(0, 10) : "";
  if (typed === day) setTyped(null);
  return (
    <Input
      type="date"
      max="9998-12-31"
      disabled={!hydrated}
      value={typed ?? day}
      onChange={({ target }) => {
        setTyped(target.value);
        onPick(EDGES[edge](target.value));
      }}
      onBlur={() => setTyped(null)}
      {...props}
    />
  );
}
