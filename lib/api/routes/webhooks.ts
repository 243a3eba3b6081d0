import { z } from "zod";
import { createWebhook } from "../../services/webhooks/create-webhook";
import { listWebhooks } from "../../services/webhooks/list-webhooks";
import { deleteWebhook, resumeWebhook, rotateSecret, testWebhook } from "../../services/webhooks/manage-webhook";
import { Id } from "../../stock/commands";
import { CreateWebhook, OfWebhook } from "../../stock/commands/webhooks";
import { WEBHOOK_BATCH_EVENTS } from "../../stock/limits";
import { EVENT_TYPES } from "../../stock/records/events";
import { ATTEMPT_OUTCOMES, PAUSE_CAUSES, WEBHOOK_STATUSES } from "../../stock/views/webhooks";
import { type Route, route } from "../route";
import { pageSchema } from "./paging";

const Attempt = z
  .object({
    at: z.iso.datetime(),
    ms: z.int(),
    events: z.int().describe("0 in a test."),
    outcome: z.enum(ATTEMPT_OUTCOMES),
    status: z.int().nullable().describe("The receiver's HTTP status."),
    cause: z.string().nullable().describe("With `no_connection`: the system's code, such as `ENOTFOUND`."),
    retryAfterSeconds: z.int().optional().describe("The wait that the receiver asked for, up to 12 hours."),
  })
  .meta({ id: "WebhookAttempt" });

const Webhook = z
  .object({
    id: z.string(),
    url: z.string(),
    types: z.array(z.enum(EVENT_TYPES)).nullable().describe("Null for all."),
    status: z.enum(WEBHOOK_STATUSES),
    pausedBy: z.enum(PAUSE_CAUSES).nullable().describe("`receiver`: it answered 410, or failed for days."),
    heldBack: z.boolean().describe("The installation is a copy, so nothing is sent whatever the status."),
    belongsTo: z.string().nullable().describe("`key:NAME` or `user:EMAIL`. Null where that is not known."),
    secretExposed: z.boolean().describe("A key or an owner that was shown its secret has lost access. Rotate it."),
    createdAt: z.iso.datetime(),
    lagSeconds: z.int().describe("The age of the oldest event that it has yet to confirm, or 0."),
    nextAttemptAt: z.iso.datetime().nullable().describe("While it is failing."),
    attempts: z.array(Attempt).describe("The last ten, newest first."),
  })
  .meta({ id: "Webhook" });

const WithSecret = z.object({ id: z.string(), secret: z.string().describe("Checks signatures. Keep it now.") });

export const WEBHOOK_ROUTES: Route[] = [
  route({
    name: "createWebhook",
    method: "POST",
    path: "/webhooks",
    summary: "Add a webhook",
    description:
      `From now on the shop's events are posted to \`url\` as \`{items}\`, up to ${WEBHOOK_BATCH_EVENTS} at a time, in ` +
      "order and at least once, signed as Standard Webhooks specifies.",
    body: CreateWebhook,
    example: { url: "https://example.com/stockade", types: ["stock.out", "stock.back"] },
    status: 201,
    answer: WithSecret,
    refusals: ["id_reused", "busy"],
    useCase: createWebhook,
    input: ({ body }) => body,
    present: ({ id, secret }) => ({ id, secret }),
  }),
  route({
    name: "listWebhooks",
    method: "GET",
    path: "/webhooks",
    summary: "List webhooks",
    description: "Each with its lag and last attempts, and never its secret.",
    status: 200,
    answer: pageSchema(Webhook),
    refusals: ["busy"],
    useCase: listWebhooks,
    present: ({ items }) => ({ items, nextCursor: null }),
  }),
  route({
    name: "deleteWebhook",
    method: "DELETE",
    path: "/webhooks/{id}",
    summary: "Delete a webhook",
    description: "Its calls stop within a second.",
    params: OfWebhook,
    status: 204,
    refusals: ["not_found"],
    useCase: deleteWebhook,
    input: ({ params }) => params,
  }),
  route({
    name: "testWebhook",
    method: "POST",
    path: "/webhooks/{id}/test",
    summary: "Send a test",
    description: "Posts a signed batch with no events, and answers with how that went.",
    params: OfWebhook,
    status: 200,
    answer: Attempt,
    refusals: ["not_found", "not_live", "busy"],
    useCase: testWebhook,
    input: ({ params }) => params,
    present: ({ attempt }) => attempt,
  }),
  route({
    name: "resumeWebhook",
    method: "POST",
    path: "/webhooks/{id}/resume",
    summary: "Resume a webhook",
    description:
      "One that is paused or failing tries again at once, from where it stopped. If its key was revoked or its owner " +
      "removed, it now belongs to the caller: check its `url` first.",
    params: OfWebhook,
    status: 204,
    refusals: ["not_found"],
    useCase: resumeWebhook,
    input: ({ params }) => params,
  }),
  route({
    name: "rotateWebhookSecret",
    method: "POST",
    path: "/webhooks/{id}/secret",
    summary: "Rotate a webhook's secret",
    description: "For a day, each message is signed with both the new secret and the one before.",
    params: OfWebhook,
    body: z.strictObject({ id: Id.describe("Of this rotation. Repeating the latest one gives the same secret.") }),
    example: { id: "rotation-1" },
    status: 200,
    answer: WithSecret,
    refusals: ["not_found"],
    useCase: rotateSecret,
    input: ({ params, body }) => ({ ...params, requestId: body.id }),
    present: ({ id, secret }) => ({ id, secret }),
  }),
];
