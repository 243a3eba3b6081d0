import { z } from "zod";
import { clearBins } from "../../db/queries/bins";
import { CreateLocation, EditLocation, LocationId, MoveStock } from "../../stock/commands";
import type { Location } from "../../stock/records/location";
import type { LocationsResult, SkusResult, WriteResult } from "../../stock/results";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";

type LocationResult = WriteResult<{ location: Location }>;

export const createLocation = defineWrite(
  { input: CreateLocation, role: "owner", key: "write" },
  async ({ engine }, caller, input): Promise<LocationResult> =>
    only(input.id, await engine.createLocation(caller, input)),
);

export const editLocation = defineWrite(
  { input: EditLocation.extend({ id: LocationId }), role: "owner", key: "write" },
  async ({ engine }, caller, { id, ...changes }): Promise<LocationResult> =>
    only(id, await engine.editLocation(caller, id, changes)),
);

/** Its bins go too, or a search would still find SKUs by them. A second try finishes that. */
export const deleteLocation = defineWrite(
  { input: z.strictObject({ id: LocationId }), role: "owner", key: "write" },
  async (context, caller, { id }): Promise<LocationsResult> => {
    const result = await context.engine.deleteLocation(caller, id);
    if (!result.ok) return result;
    return orUnavailable(context, async () => {
      await clearBins(context.dbOf(caller.shop), caller.shop.id, id);
      return result;
    });
  },
);

export const moveStock = defineWrite(
  { input: MoveStock, role: "staff", key: "write" },
  ({ engine }, caller, input): Promise<SkusResult> => engine.moveStock(caller, input),
);

function only(id: string, result: LocationsResult): LocationResult {
  if (!result.ok) return result;
  const location = result.locations.find((each) => each.id === id);
  return location ? { ok: true, replayed: result.replayed, location } : { ok: false, code: "location_not_found", id };
}
