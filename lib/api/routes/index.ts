import type { Route } from "../route";
import { DELIVERY_ROUTES } from "./deliveries";
import { EVENT_ROUTES } from "./events";
import { IMPORT_ROUTES } from "./imports";
import { LOCATION_ROUTES } from "./locations";
import { ORDER_ROUTES } from "./orders";
import { SALE_ROUTES } from "./sales";
import { STOCK_ROUTES } from "./stock";
import { UNDO_ROUTES } from "./undo";
import { VALUE_ROUTES } from "./value";
import { WEBHOOK_ROUTES } from "./webhooks";

/** Every call of the API, under its heading in the reference. */
export const ROUTES: Record<string, Route[]> = {
  Stock: STOCK_ROUTES,
  "Stock files": IMPORT_ROUTES,
  Undo: UNDO_ROUTES,
  Locations: LOCATION_ROUTES,
  Deliveries: DELIVERY_ROUTES,
  Value: VALUE_ROUTES,
  Orders: ORDER_ROUTES,
  "Flash sales": SALE_ROUTES,
  Events: EVENT_ROUTES,
  Webhooks: WEBHOOK_ROUTES,
};
