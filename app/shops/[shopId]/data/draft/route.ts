import { readRoute } from "@/app/_door/routes";
import { readDraftView } from "@/lib/services/deliveries/read-screens";
import { OfDraft } from "@/lib/stock/draft-commands";

export const GET = readRoute(OfDraft, readDraftView);
