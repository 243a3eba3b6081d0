import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { Line } from "@/lib/stock/commands";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { drawOn, type PickSource } from "@/lib/stock/picking";

const MAX_SPELT_OUT = 3;

/** A line as the seller was shown it: all from `place`, or else drawn on the shelves in turn. */
export function shipmentLines(
  { sku, quantity }: Line,
  shelves: PickSource[],
  place?: string,
): (Line & { location?: string })[] {
  if (place) return [{ sku, quantity, location: place }];
  const drawn = drawOn(shelves, quantity).map(({ location, units }) => ({ sku, quantity: units, location }));
  // What the shelves lack is sent too, so that the refusal has the whole number.
  const rest = drawn.reduce((left, line) => left - line.quantity, quantity);
  return rest > 0 ? [...drawn, { sku, quantity: rest }] : drawn;
}

interface ShipFromProps extends Line {
  shelves: PickSource[];
  /** What is drawn on while no place is chosen, if not `shelves`. */
  planned?: PickSource[];
  place: string | undefined;
  onChange: (place: string) => void;
}

export function ShipFrom({ sku, quantity, shelves, planned = shelves, place, onChange }: ShipFromProps): ReactNode {
  const t = useTranslations("orders.ship");
  const { nameOf } = useLocations();
  const drawn = drawOn(planned, quantity);
  // A long order is sent only each SKU's first shelves.
  const hasMore = drawn.reduce((left, { units }) => left - units, quantity) > 0;
  const spread =
    drawn.length > MAX_SPELT_OUT
      ? t("fromMany", { count: drawn.length, hasMore: `${hasMore}` })
      : drawn.map(({ location, units }) => t("someFrom", { units, location: nameOf(location) })).join(" + ");
  // A chosen location stays on show after its last unit has gone.
  const emptied = place && !shelves.some(({ location }) => location === place) ? [{ location: place, units: 0 }] : [];
  return (
    <Select
      aria-label={t("whereFrom", { sku })}
      className="min-w-0 flex-1"
      value={place || (drawn.length === 1 ? drawn[0]?.location : "")}
      onChange={(event) => onChange(event.target.value)}
    >
      {drawn.length > 1 && <option value="">{spread}</option>}
      {[...shelves, ...emptied].map(({ location, units }) => (
        <option key={location} value={location}>
          {t("from", { units, location: nameOf(location) })}
        </option>
      ))}
    </Select>
  );
}

export function TrackingField(props: ComponentProps<"input">): ReactNode {
  const t = useTranslations("orders.ship");
  return (
    <Field label={t("tracking")}>
      <Input name="tracking" autoComplete="off" spellCheck={false} maxLength={MAX_NAME_CHARACTERS} {...props} />
    </Field>
  );
}
