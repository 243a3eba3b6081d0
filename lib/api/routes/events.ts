import { z } from "zod";
import { awaitEvents } from "../../services/history/await-events";
import { MAX_WAIT_SECONDS } from "../../stock/limits";
import { EVENT_TYPES } from "../../stock/records/events";
import { type Route, route } from "../route";
import { AmendmentEvent, DeliveryEvent, OrderEvent, SaleEvent, SkuEvent, StockEvent, UndoEvent } from "../schemas";
import { cursorLike, Limit } from "./paging";

const error = `Must be a number of seconds from 0 to ${MAX_WAIT_SECONDS}`;
const Wait = z.coerce.number({ error }).min(0, error).max(MAX_WAIT_SECONDS, error);

export const EVENT_ROUTES: Route[] = [
  route({
    name: "listEvents",
    method: "GET",
    path: "/events",
    summary: "Follow the event feed",
    description:
      "The shop's committed changes, oldest first. A reader that always resumes from `nextCursor` sees each event " +
      "once and in order. It has caught up when `nextCursor` stays the same.",
    query: z.object({
      after: cursorLike(/^(\d{1,15}|now)$/).describe(
        "A `nextCursor`, any event's `cursor`, or `now` to skip the past. Leave it out to start at the beginning.",
      ),
      limit: Limit,
      type: z.array(z.enum(EVENT_TYPES)).optional().describe("Only events of these types. Repeat it for each."),
      wait: Wait.optional().describe("Seconds to wait for a first event, if there is none yet."),
    }),
    repeatable: ["type"],
    status: 200,
    answer: z.object({
      items: z.array(z.union([OrderEvent, AmendmentEvent, DeliveryEvent, SaleEvent, SkuEvent, UndoEvent, StockEvent])),
      nextCursor: z.string().describe("Where to resume. Never null."),
    }),
    refusals: ["busy"],
    useCase: awaitEvents,
    input: ({ query: { type, wait, ...page } }) => ({ ...page, types: type, waitSeconds: wait }),
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
];
