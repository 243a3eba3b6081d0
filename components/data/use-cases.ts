// What each use case takes and gives, as its declaration says. Only types come from there.
import type { z } from "zod";
// biome-ignore lint/style/noRestrictedImports: types alone
import type * as lists from "@/lib/services/use-cases";
import type { Refusal } from "@/lib/stock/results";

export type Reads = typeof lists.READS;
export type Downloads = typeof lists.DOWNLOADS;
export type Uploads = typeof lists.UPLOADS;
export type Writes = typeof lists.WRITES;
export type AccountReads = typeof lists.ACCOUNT_READS;
export type AccountWrites = typeof lists.ACCOUNT_WRITES;

type Declared = { input: z.ZodType } & ((...args: never) => unknown);

export type InputOf<UseCase extends Declared> = z.input<UseCase["input"]>;
export type OutcomeOf<UseCase extends Declared> = Awaited<ReturnType<UseCase>> | Refusal;
export type ValueOf<UseCase extends Declared> = Extract<OutcomeOf<UseCase>, { ok: true }>;

export type WriteInput<Name extends keyof Writes> = InputOf<Writes[Name]>;

/** Any single value may also be missing or mere text, as it is in the address bar. The server says if it will not do. */
export type QueryOf<UseCase extends Declared> = {
  [Field in keyof InputOf<UseCase>]?:
    | InputOf<UseCase>[Field]
    | (NonNullable<InputOf<UseCase>[Field]> extends unknown[] ? never : string | null);
};
