import { readRoute } from "@/app/_door/routes";
import { readDraftView } from "@/lib/services/deliveries/read-screens";
import { OfDraft } from "@/lib/stock/commands/drafts";

export const GET = readRoute(OfDraft, readDraftView);
