import { readRoute } from "@/app/_door/routes";
import { ScanInAisle, scanInAisle } from "@/lib/services/aisles/read-aisle";

export const GET = readRoute(ScanInAisle, scanInAisle);
