// The one way from a browser to a use case. Every page, server action and data request comes through here.

import type { z } from "zod";
import { localeOf } from "../../messages/locale-of";
import { translatorFor } from "../../messages/translator";
import { checkAccess } from "../services/access";
import { findSignedInUser } from "../services/auth/sessions";
import type { Context } from "../services/context";
import { checkInstallation } from "../services/shards/check-installation";
import type { Seller } from "../services/shops/membership";
import type { Audience, UseCase, Work } from "../services/use-case";
import { hasRole, type Role } from "../stock/access/membership";
import { invalidRequest, type Refusal, type Result, UNAVAILABLE } from "../stock/results";
import { issueInChinese } from "./word-issues";

type Declared<Least> = UseCase<string, z.ZodType, Least, unknown, Work<never, never, unknown>>;
export type ShopUseCase = Declared<Role>;

export const NOT_FOUND: Refusal = { ok: false, code: "not_found" };

/** A name is the browser's word, and may be "constructor". */
export function named<Value>(list: Record<string, Value>, name: string): Value | undefined {
  return Object.hasOwn(list, name) ? list[name] : undefined;
}

export class Visitor {
  constructor(
    private readonly context: Context,
    private readonly headers: Headers,
  ) {}

  /** With `reading`, a seller who was already here gets in while MySQL is away. */
  enterShop(shopId: unknown, role: Role, reading: boolean): Promise<Result<{ seller: Seller }>> {
    return this.unlessItThrows(() => checkAccess(this.context, { headers: this.headers, shopId, role, reading }));
  }

  async callInShop(useCase: ShopUseCase, seller: Seller, input: unknown): Promise<Result> {
    const parsed = this.admit(useCase, seller, input);
    return parsed.ok ? this.run(useCase, seller, parsed.value) : parsed;
  }

  async callOutsideShops(useCase: Declared<Exclude<Audience, Role>>, input: unknown): Promise<Result> {
    const { context, headers } = this;
    return this.unlessItThrows(async (): Promise<Result> => {
      const user = useCase.role === "user" && (await findSignedInUser(context, headers));
      if (user === undefined) return { ok: false, code: "unauthorized" };
      const parsed = this.parse(useCase.input, input);
      return parsed.ok ? this.run(useCase, user ? { ...user, headers } : headers, parsed.value) : parsed;
    });
  }

  /** Gives the input as the use case takes it, if the seller may call it. */
  admit(useCase: ShopUseCase, seller: Seller, input: unknown): Result<{ value: unknown }> {
    return hasRole(seller.role, useCase.role) ? this.parse(useCase.input, input) : { ok: false, code: "forbidden" };
  }

  /** After a throw the outcome is unknown, which is what `unavailable` says. */
  async unlessItThrows<Outcome>(work: () => Promise<Outcome>): Promise<Outcome | Refusal> {
    try {
      return await work();
    } catch (error) {
      // An outage would otherwise be logged again by every poll.
      void checkInstallation(this.context).then(({ databases }) => {
        if (databases.every(({ cause }) => !cause))
          this.context.log.error({ err: error }, "A dashboard request failed");
      });
      return UNAVAILABLE;
    }
  }

  /** The lists in `use-cases.ts` have checked that each use case takes its kind of caller. */
  run(useCase: Work<never, never, unknown>, caller: object, input: unknown): Promise<Result> {
    return this.unlessItThrows(async () => useCase(this.context, caller as never, input as never) as Promise<Result>);
  }

  private parse(schema: z.ZodType, input: unknown): Result<{ value: unknown }> {
    const parsed = schema.safeParse(input);
    if (parsed.success) return { ok: true, value: parsed.data };
    const { issues } = parsed.error;
    if (localeOf(this.headers) !== "zh") return invalidRequest(issues);
    const t = translatorFor("zh");
    return invalidRequest(
      issues.map((issue) => issueInChinese(issue, (rule, max) => t(`refusals.rule.${rule}`, { max }))),
    );
  }
}
