import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { Line, Shipment } from "@/lib/stock/commands";
import { MAX_LINES, MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { afterTaking, drawOn, type PickSource } from "@/lib/stock/picking";

const MAX_SPELT_OUT = 3;

type ShipmentLine = Required<Shipment>["lines"][number];

/** Units of one SKU, with the location that the seller chose for them, if any. */
export interface PlacedPiece extends Line {
  bundle?: string;
  place?: string;
}

/** Each with the `shelves` that the others leave it: a SKU may be in the order on its own, and in several bundles. */
export function withShelves<Piece extends PlacedPiece>(
  pieces: Piece[],
  shelvesOf: (sku: string) => PickSource[],
): (Piece & { shelves: PickSource[] })[] {
  const left = new Map<string, PickSource[]>();
  const shelved = pieces.map((piece) => ({ ...piece, shelves: shelvesOf(piece.sku) }));
  for (const piece of shelved.toSorted((a, b) => Number(!a.place) - Number(!b.place))) {
    const { sku, quantity, place } = piece;
    piece.shelves = left.get(sku) ?? piece.shelves;
    const taken = place ? [{ location: place, units: quantity }] : drawOn(piece.shelves, quantity);
    left.set(
      sku,
      afterTaking(piece.shelves, taken).filter(({ units }) => units > 0),
    );
  }
  return shelved;
}

/** As the seller was shown them: each all from its `place`, or else drawn on its shelves in turn. */
export function shipmentLines(pieces: (PlacedPiece & { shelves: PickSource[] })[]): ShipmentLine[] {
  const lines = pieces.flatMap((piece) => linesOfPiece(piece, piece.shelves));
  // Too many to spell out. The engine draws on the locations in the same order.
  return lines.length <= MAX_LINES ? lines : pieces.flatMap((piece) => linesOfPiece(piece, []));
}

function linesOfPiece({ sku, quantity, bundle, place }: PlacedPiece, shelves: PickSource[]): ShipmentLine[] {
  if (place) return [{ sku, quantity, bundle, location: place }];
  const drawn = drawOn(shelves, quantity).map(({ location, units }) => ({ sku, quantity: units, bundle, location }));
  // What the shelves lack is sent too, so that the refusal has the whole number.
  const rest = drawn.reduce((left, line) => left - line.quantity, quantity);
  return rest > 0 ? [...drawn, { sku, quantity: rest, bundle }] : drawn;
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
