import { readRoute } from "@/app/_door/routes";
import { RunsQuery, readRuns } from "@/lib/services/simulations/read-runs";

export const GET = readRoute(RunsQuery, readRuns);
