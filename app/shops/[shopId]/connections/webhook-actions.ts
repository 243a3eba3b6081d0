"use server";

import { runAsSeller } from "@/app/_door/seller";
import { createWebhook, type SecretResult } from "@/lib/services/webhooks/create-webhook";
import { deleteWebhook, resumeWebhook, rotateSecret, testWebhook } from "@/lib/services/webhooks/manage-webhook";
import { CreateWebhook, OfWebhook, RotateSecret } from "@/lib/stock/commands/webhooks";
import type { Result } from "@/lib/stock/results";
import type { Attempt } from "@/lib/stock/views/webhooks";

export async function createWebhookAction(shopId: number, input: unknown): Promise<SecretResult> {
  return runAsSeller({ shopId, role: "owner", schema: CreateWebhook, input }, createWebhook);
}

export async function testWebhookAction(shopId: number, input: unknown): Promise<Result<{ attempt: Attempt }>> {
  return runAsSeller({ shopId, role: "owner", schema: OfWebhook, input }, testWebhook);
}

export async function resumeWebhookAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: OfWebhook, input }, resumeWebhook);
}

export async function rotateSecretAction(shopId: number, input: unknown): Promise<SecretResult> {
  return runAsSeller({ shopId, role: "owner", schema: RotateSecret, input }, rotateSecret);
}

export async function deleteWebhookAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "owner", schema: OfWebhook, input }, deleteWebhook);
}
