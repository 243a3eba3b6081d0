import { z } from "zod";
import { readEvents } from "../../services/history/read-events";
import { type Route, route } from "../route";
import { AmendmentEvent, DeliveryEvent, OrderEvent, StockEvent } from "../schemas";
import { cursorLike, Limit } from "./paging";

export const EVENT_ROUTES: Route[] = [
  route({
    name: "listEvents",
    method: "GET",
    path: "/events",
    summary: "Follow the event feed",
    description:
      "The shop's committed changes, oldest first. A reader that always resumes from `nextCursor` sees each event " +
      "once and in order. An empty page means that it has caught up.",
    query: z.object({
      after: cursorLike(/^(\d{1,15}|now)$/).describe(
        "A `nextCursor`, any event's `cursor`, or `now` to skip the past. Leave it out to start at the beginning.",
      ),
      limit: Limit,
    }),
    status: 200,
    answer: z.object({
      items: z.array(z.union([OrderEvent, AmendmentEvent, DeliveryEvent, StockEvent])),
      nextCursor: z.string().describe("Where to resume. Never null."),
    }),
    refusals: [],
    run: (context, caller, { query }) => readEvents(context, caller, query),
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
];
