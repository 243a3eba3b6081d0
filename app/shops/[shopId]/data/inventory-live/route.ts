import { readRoute } from "@/app/_door/routes";
import { ReadLiveStock, readLiveStock } from "@/lib/services/inventory/read-inventory";

// It only reads, but a page of codes can be too long for a URL.
export const POST = readRoute(ReadLiveStock, readLiveStock);
