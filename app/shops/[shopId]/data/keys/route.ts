import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { listKeys } from "@/lib/services/keys/list-keys";

export const GET = readRoute(z.object({}), listKeys, "owner");
