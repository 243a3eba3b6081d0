export const MAX_QUANTITY = 1_000_000_000;
/** For ids and SKU codes, counted in Unicode code points. */
export const MAX_ID_CHARACTERS = 128;
export const MAX_NAME_CHARACTERS = 255;
export const MAX_NOTE_CHARACTERS = 500;
/** In one order, product or stock change. */
export const MAX_LINES = 1_000;
/** The ledger rows of one step: one for each SKU and location that it changes. MySQL commits them together. */
export const MAX_STEP_ROWS = 2 * MAX_LINES;
export const MAX_SHIPMENTS = 1_000;
/** Of an order's latest shipments. The ledger has those of earlier ones. */
export const MAX_SHIPMENT_LINES_KEPT = 2 * MAX_STEP_ROWS;
export const MAX_ORDER_CHANGES = 5_000;
/** In the answer to a stock change or a move. Past this, it lists only the locations that were named. */
export const MAX_LEVELS_ANSWERED = 20_000;
/** More could not all be reserved within a checkout's deadline. */
export const MAX_CHECKOUT_SHOPS = 100;
export const MAX_SALE_SKUS = 250;
/** That have not ended, or have in the last two days. */
export const MAX_SALES_OF_SKU = 100;
/** After its end, in which a sale can be started again. */
export const RESTART_WITHIN_MS = 12 * 60 * 60 * 1000;
/** Of one SKU, with its former codes. */
export const MAX_ALIASES = 20;
/** Of one bundle. */
export const MAX_PARTS = 50;
/** That one SKU is a part of. An event of that SKU lists them. */
export const MAX_BUNDLES_OF_PART = 1_000;
/** In a delivery's answer. An earlier one is read by its id. */
export const MAX_RECEIPTS_LISTED = 1_000;
export const MAX_CODES_ASKED = 250;
/** In a shop, with the two that it starts with. */
export const MAX_LOCATIONS = 200;
/** With those that it has deleted, whose names are kept. */
export const MAX_LOCATIONS_EVER = 1_000;
export const MAX_LOCATION_ID_CHARACTERS = 64;
/** On one SKU, which may have as many cases besides. */
export const MAX_BARCODES = 10;
export const MAX_BARCODE_CHARACTERS = 64;
export const MAX_BIN_CHARACTERS = 64;
export const MAX_PAGE_SIZE = 1_000;
/** A shop's exports, imports, audits and reports on one server, running or waiting. */
export const MAX_HEAVY_JOBS = 16;
/** Likewise its reads of the feed. Those that wait for an event do not count. */
export const MAX_FEED_READS = 200;
/** Likewise its requests with a body of over `LARGE_BYTES`, until that has been read. */
export const MAX_LARGE_BODIES = 100;
export const MAX_WAIT_SECONDS = 25;
/** In a shop. */
export const MAX_WEBHOOKS = 10;
export const WEBHOOK_BATCH_EVENTS = 100;
export const MAX_URL_CHARACTERS = 2_000;
export const DEFAULT_HOLD_SECONDS = 900;
export const MAX_HOLD_SECONDS = 30 * 24 * 60 * 60;
export const HOUR_MS = 60 * 60 * 1000;
export const DAY_MS = 24 * HOUR_MS;
export const MEGABYTE = 1024 * 1024;
export const MAX_JSON_BYTES = MEGABYTE;
/** About. A page ends early once it has this much. */
export const MAX_PAGE_BYTES = MEGABYTE;
/** Likewise of a product's SKUs. */
export const MAX_PRODUCT_BYTES = 4 * MEGABYTE;
/** A request or an answer with more takes its turn, as heavy work does. */
export const LARGE_BYTES = 64 * 1024;
export const MAX_FILE_BYTES = 50 * MEGABYTE;
export const MAX_UNPACKED_BYTES = 200 * MEGABYTE;
export const MAX_FILE_ROWS = 200_000;
export const FILE_FORMATS = ["xlsx", "csv"] as const;

/** A file that is like an older one is another delivery of the same goods, or another count of them. */
export const MENDED_WITHIN_MS = 30 * DAY_MS;
/** Of a request's URL and headers: room for 250 SKUs by long codes. */
export const MAX_HEAD_BYTES = 64 * 1024;
