import { findLocations } from "../../db/queries/locations";
import type { StoredLocation } from "../../stock/records/location";
import type { Result } from "../../stock/results";
import { defineRead, NO_INPUT } from "../use-case";

/** With the deleted ones, which `describeLocations` leaves out. */
export const listLocations = defineRead(
  { input: NO_INPUT, role: "viewer", key: "read" },
  async (context, { shop }): Promise<Result<{ list: StoredLocation[] }>> => ({
    ok: true,
    list: await findLocations(context.dbOf(shop), shop.id),
  }),
);
