import { readRoute } from "@/app/_door/routes";
import { ReadAisle, readAisle } from "@/lib/services/aisles/read-aisle";

export const GET = readRoute(ReadAisle, readAisle);
