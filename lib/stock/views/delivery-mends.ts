// What an amendment or a correction will do, for a screen to say beforehand. Lua decides it.
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import { awaited, type Delivery, type DeliveryStatus, type ReceiptLine } from "../records/delivery";
import { SET_ASIDE } from "../records/location";
import { totalsOf, type WaitedSku } from "./deliveries";
import { shareByCost } from "./receiving";

type Mended = Pick<Delivery, "status" | "to" | "lines">;

/** `there` is at the delivery's destination. */
interface Places {
  there: number;
  aside: number;
}

export interface SkuChange extends Places {
  sku: string;
  incoming: number;
}

export interface MendPreview {
  /** Of the SKUs whose units change. */
  changes: SkuChange[];
  status: DeliveryStatus;
}

function bySku<Line extends { sku: string }>(lines: Line[]): Map<string, Line[]> {
  return groupBy(lines, ({ sku }) => sku);
}

function moving(changes: SkuChange[]): SkuChange[] {
  return changes.filter(({ there, aside, incoming }) => there || aside || incoming);
}

export function previewAmendment(delivery: Mended, wanted: { sku: string; quantity: number }[]): MendPreview {
  const [before, after] = [bySku(delivery.lines), bySku(wanted)];
  let status: DeliveryStatus = "closed";
  const changes = [...new Set([...after.keys(), ...before.keys()])].map((sku) => {
    const { received, left } = totalsOf(before.get(sku) ?? []);
    const ordered = sumOf(after.get(sku) ?? [], ({ quantity }) => quantity);
    const awaits = Math.max(ordered - received, 0);
    if (awaits > 0) status = "open";
    return { sku, there: 0, aside: 0, incoming: awaits - (delivery.status === "open" ? left : 0) };
  });
  return { changes: moving(changes), status };
}

/** The SKUs that lose incoming units which orders wait for, each with the waiting units that then have `none` coming. */
export function leftWaiting(waited: WaitedSku[], changes: SkuChange[]): (WaitedSku & { none: number })[] {
  const changeOf = new Map(changes.map(({ sku, incoming }) => [sku, incoming]));
  return waited.flatMap((sku) => {
    const change = changeOf.get(sku.code) ?? 0;
    const none = sku.waiting - Math.max(sku.incoming + change, 0);
    return change < 0 && none > 0 ? { ...sku, none } : [];
  });
}

/** One that was closed by hand awaits nothing, whatever its receipts come to. */
export function isClosedShort({ status, lines }: Pick<Delivery, "status" | "lines">): boolean {
  return status === "closed" && totalsOf(lines).left > 0;
}

/** `lines` take the place of all that the receipt `was` for their SKUs. */
export function previewCorrection(delivery: Mended, was: ReceiptLine[], lines: ReceiptLine[]): MendPreview {
  const after = delivery.lines.map((line) => ({ ...line }));
  const [ordered, earlier, awaits] = [bySku(after), bySku(was), !isClosedShort(delivery)];
  const changes = [...bySku(lines)].map(([sku, restated]) => {
    const [own, old] = [ordered.get(sku) ?? [], earlier.get(sku) ?? []];
    const { left } = totalsOf(own);
    for (const { quantity, unitCost } of old)
      for (const [line, units] of shareByCost(own, quantity, unitCost, ({ received }) => received))
        line.received -= units;
    for (const { quantity, unitCost } of restated)
      for (const [line, units] of shareByCost(own, quantity, unitCost, awaited)) line.received += units;
    const [from, to] = [placesOf(old, delivery.to), placesOf(restated, delivery.to)];
    const incoming = awaits ? totalsOf(own).left - left : 0;
    return { sku, there: to.there - from.there, aside: to.aside - from.aside, incoming };
  });
  return { changes: moving(changes), status: awaits && totalsOf(after).left > 0 ? "open" : "closed" };
}

function placesOf(lines: ReceiptLine[], to: string): Places {
  const aside = to === SET_ASIDE ? 0 : sumOf(lines, ({ damaged }) => damaged);
  return { there: sumOf(lines, ({ quantity }) => quantity) - aside, aside };
}

/**
 * One SKU's `lines`, changed until the correction takes from each place no more than it can `spare`. Units that it took
 * off the receipt come back first. After that, fewer of them change between sound and damaged.
 */
export function asFarAsAllowed(lines: ReceiptLine[], change: Places, spare: Places): ReceiptLine[] {
  const takenOff = Math.max(-change.there - change.aside, 0);
  const [sound, damaged] = [Math.max(-change.there - spare.there, 0), Math.max(-change.aside - spare.aside, 0)];
  const back = Math.min(sound + damaged, takenOff);
  // How many more must be damaged, or fewer.
  let turning = damaged > 0 ? damaged : back - sound;
  return lines.map((line, index) => {
    const quantity = line.quantity + (index === 0 ? back : 0);
    const turned = Math.min(Math.max(turning, -line.damaged), quantity - line.damaged);
    turning -= turned;
    return { ...line, quantity, damaged: line.damaged + turned };
  });
}
