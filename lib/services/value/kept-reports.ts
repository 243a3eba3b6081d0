import { LRUCache } from "lru-cache";
import { z } from "zod";
import { MEGABYTE } from "../../stock/limits";
import { WRONG_CURSOR } from "../page";

/** The report's moment, and how many SKUs its earlier pages had. */
export const REPORT_CURSOR = /^-?\d{1,15}\.\d{1,9}$/;
export const ReportCursor = z.string().regex(REPORT_CURSOR, WRONG_CURSOR).optional();

const MAX_KEPT_BYTES = 64 * MEGABYTE;

/** Spares the later pages of a report the ledger. A first page is always worked out afresh. */
export function keptReports<Report extends object>(bytesOf: (report: Report) => number): LRUCache<string, Report> {
  return new LRUCache({
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: bytesOf,
    ttl: 120_000,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });
}
