import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { listWebhooks } from "@/lib/services/webhooks/list-webhooks";

export const GET = readRoute(z.object({}), listWebhooks, "owner");
