import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { listLocations } from "@/lib/services/locations/list-locations";

export const GET = readRoute(z.object({}), listLocations);
