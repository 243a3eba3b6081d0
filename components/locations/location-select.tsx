import type { ComponentProps, ReactNode } from "react";
import { Select } from "@/components/ui/input";
import { useLocations } from "./use-locations";

interface LocationSelectProps extends ComponentProps<typeof Select> {
  /** Leaves out those that do not sell. */
  selling?: boolean;
  except?: string;
  /** Words a first choice, whose value is "". */
  blank?: string;
}

/** Its values are location ids. It goes in a `Field`, or needs an `aria-label`. */
export function LocationSelect({ selling, except, blank, children, ...props }: LocationSelectProps): ReactNode {
  const { all, everKept, nameOf } = useLocations();
  const offered = all.filter(({ id, sells }) => id !== except && (sells || !selling));
  // Without an option of its own, a chosen one that has been deleted would show as the first.
  const deleted = everKept.find((id) => id === props.value && !all.some((kept) => kept.id === id));
  return (
    <Select {...props}>
      {blank && <option value="">{blank}</option>}
      {offered.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      {children ??
        (deleted && (
          <option value={deleted} disabled>
            {nameOf(deleted)}
          </option>
        ))}
    </Select>
  );
}
