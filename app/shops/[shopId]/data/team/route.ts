import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { readTeam } from "@/lib/services/team/read-team";

export const GET = readRoute(z.object({}), readTeam);
