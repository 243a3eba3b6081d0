import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { readDrift } from "@/lib/services/overview/drift";

export const GET = readRoute(z.object({}), readDrift);
