import { clearBins } from "../../db/queries/bins";
import type { Caller } from "../../engine/types";
import type { CreateLocation, EditLocation, MoveStock } from "../../stock/commands";
import type { Location } from "../../stock/records/location";
import type { LocationsResult, SkusResult, WriteResult } from "../../stock/results";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";

type LocationResult = WriteResult<{ location: Location }>;

export async function createLocation(
  { engine }: Context,
  caller: Caller,
  input: CreateLocation,
): Promise<LocationResult> {
  return only(input.id, await engine.createLocation(caller, input));
}

export async function editLocation(
  { engine }: Context,
  caller: Caller,
  { id, ...changes }: EditLocation & { id: string },
): Promise<LocationResult> {
  return only(id, await engine.editLocation(caller, id, changes));
}

/** Its bins go too, or a search would still find SKUs by them. A second try finishes that. */
export async function deleteLocation(
  context: Context,
  caller: Caller,
  { id }: { id: string },
): Promise<LocationsResult> {
  const result = await context.engine.deleteLocation(caller, id);
  if (!result.ok) return result;
  return orUnavailable(context, async () => {
    await clearBins(context.db, caller.shop.id, id);
    return result;
  });
}

export function moveStock({ engine }: Context, caller: Caller, input: MoveStock): Promise<SkusResult> {
  return engine.moveStock(caller, input);
}

function only(id: string, result: LocationsResult): LocationResult {
  if (!result.ok) return result;
  const location = result.locations.find((each) => each.id === id);
  return location ? { ok: true, replayed: result.replayed, location } : { ok: false, code: "location_not_found", id };
}
