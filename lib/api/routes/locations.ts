import { z } from "zod";
import { createLocation, deleteLocation, editLocation, moveStock } from "../../services/locations/commands";
import { listLocations } from "../../services/locations/list-locations";
import { CreateLocation, EditLocation, LocationId, MoveStock } from "../../stock/commands";
import { describeLocations } from "../../stock/records/location";
import { type Route, route } from "../route";
import { SkuStock } from "../schemas";
import { pageSchema } from "./paging";

const LocationPath = z.object({ id: LocationId.describe("The location's id, percent-encoded.") });

const Location = z
  .object({
    id: z.string(),
    name: z.string(),
    sells: z.boolean().describe("Whether its units count in `actual`. Fixed when it is made."),
    position: z.int().describe("In the shipping order, from 0."),
  })
  .meta({ id: "Location" });

export const LOCATION_ROUTES: Route[] = [
  route({
    name: "createLocation",
    method: "POST",
    path: "/locations",
    summary: "Add a location",
    description:
      "It goes last in the shipping order. Every shop already has `main`, and `set-aside`, which does not sell.",
    body: CreateLocation,
    example: { id: "north", name: "North warehouse" },
    status: 201,
    answer: Location,
    refusals: ["id_reused"],
    useCase: createLocation,
    input: ({ body }) => body,
    present: ({ location }) => location,
  }),
  route({
    name: "listLocations",
    method: "GET",
    path: "/locations",
    summary: "List locations",
    description: "All of them on one page, in shipping order.",
    status: 200,
    answer: pageSchema(Location),
    refusals: [],
    useCase: listLocations,
    present: ({ list }) => ({ items: describeLocations(list), nextCursor: null }),
  }),
  route({
    name: "editLocation",
    method: "PATCH",
    path: "/locations/{id}",
    summary: "Rename or reorder a location",
    description: "A shipment that names no location draws on those that sell, from `position` 0 on.",
    params: LocationPath,
    body: EditLocation,
    example: { name: "Northern depot", position: 0 },
    status: 200,
    answer: Location,
    refusals: ["location_not_found"],
    useCase: editLocation,
    input: ({ params, body }) => ({ ...body, ...params }),
    present: ({ location }) => location,
  }),
  route({
    name: "deleteLocation",
    method: "DELETE",
    path: "/locations/{id}",
    summary: "Delete a location",
    description: "It must have no units and no open delivery. Its history stays. `main` and `set-aside` always stay.",
    params: LocationPath,
    status: 204,
    refusals: ["location_not_found", "location_in_use"],
    useCase: deleteLocation,
    input: ({ params }) => params,
  }),
  route({
    name: "moveStock",
    method: "POST",
    path: "/moves",
    summary: "Move units between locations",
    description:
      "Moves every line or none. Between two locations that sell, neither actual nor available changes. " +
      "Units moved to `set-aside` go off sale.",
    body: MoveStock,
    example: {
      id: "move-12",
      from: "main",
      to: "set-aside",
      reason: "damaged",
      lines: [{ sku: "MUG-BLUE", quantity: 2 }],
    },
    status: 201,
    answer: z.object({ skus: z.array(SkuStock) }),
    refusals: ["location_not_found", "sku_not_found", "location_short", "below_pending", "id_reused", "sku_is_bundle"],
    useCase: moveStock,
    input: ({ body }) => body,
    present: ({ skus }) => ({ skus }),
  }),
];
