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
  const offered = useLocations().all.filter(({ id, sells }) => id !== except && (sells || !selling));
  return (
    <Select {...props}>
      {blank && <option value="">{blank}</option>}
      {offered.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      {children}
    </Select>
  );
}
