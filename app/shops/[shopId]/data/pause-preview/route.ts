import { readRoute } from "@/app/_door/routes";
import { KeyOrOwner, previewPause } from "@/lib/services/webhooks/preview-pause";

export const GET = readRoute(KeyOrOwner, previewPause, "owner");
