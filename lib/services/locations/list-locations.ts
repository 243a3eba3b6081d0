import { findLocations } from "../../db/queries/locations";
import type { Caller } from "../../engine/types";
import type { StoredLocation } from "../../stock/records/location";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

/** With the deleted ones, which `describeLocations` leaves out. */
export function listLocations(context: Context, { shop }: Caller): Promise<Result<{ list: StoredLocation[] }>> {
  return orUnavailable(context, async () => ({ ok: true, list: await findLocations(context.db, shop.id) }));
}
