// A use case is a function that also says what it takes and who may call it. Screens, the API and the queue check
// those two before they call it; the command line and other use cases just call it.

import { z } from "zod";
import type { Translator } from "../../messages/translator";
import type { Caller } from "../engine/types";
import type { KeyAccess } from "../stock/access/api-key";
import type { Role } from "../stock/access/membership";
import type { Result } from "../stock/results";
import { randomId } from "../util/ids";
import type { Context } from "./context";
import type { Asker } from "./heavy/heavy-work";
import type { Upload } from "./imports/take-upload";
import { orUnavailable } from "./or-unavailable";

/** Its work is called with two arguments. */
export const NO_INPUT: z.ZodType<void, object> = z.object({}).transform(() => {});

export type Work<Who, Input, Outcome> = (context: Context, caller: Who, input: Input) => Outcome;

/** The caller of a download, which is in their language. */
export type Downloader = Caller & { t: Translator };

/** Outside any shop, it is for whoever is signed in, or for anyone. */
export type Audience = Role | "user" | "anyone";

interface Declaration<Schema, Least, Key> {
  /** What a screen sends. The work may take more, which the API's wire shape or another use case then gives. */
  input?: Schema;
  /** The least role that may call it from a screen. Without one, no screen can. */
  role?: Least;
  /** The least kind of key that may call it through the API. Without one, no route can. */
  key?: Key;
}

export type UseCase<Kind, Schema, Least, Key, Does> = Does & { kind: Kind; input: Schema; role: Least; key: Key };

/** `Given` is what the work gets beside its schema's output. */
type Define<Kind, Options = unknown, Given = unknown> = <
  Outcome,
  Schema extends z.ZodType = z.ZodNever,
  Least extends Audience | undefined = undefined,
  Key extends KeyAccess | undefined = undefined,
  Who = Caller,
  Input = z.output<Schema> & Given,
>(
  declaration: Declaration<Schema, Least, Key> & Options & NoInfer<Feeds<z.output<Schema> & Given, Input>>,
  work: Work<Who, Input, Outcome>,
) => NoInfer<UseCase<Kind, Schema, Least, Key, Work<Who, Input, Outcome>>>;

type Feeds<Parsed, Input> = [Parsed] extends [Input] ? unknown : { input: "Does not give what the work takes" };

function define(kind: string, declaration: object, work: Work<never, never, unknown>): never {
  return Object.assign(work, { kind, ...declaration }) as never;
}

interface ReadOptions {
  /** A shop's large answers then take turns as heavy work. */
  mayBeLarge?: true;
  /** For one that waits on purpose, is heavy work, or has an answer while MySQL is away. */
  ownDeadline?: true;
}

/** It changes nothing that a seller sees, and is `unavailable` if MySQL fails or hangs. */
export const defineRead: Define<"read", ReadOptions> = (declaration, work) => {
  const read = declaration.ownDeadline ? (work as never) : withDeadline(work as never);
  return define("read", declaration, declaration.mayBeLarge ? inTurnIfLarge(read) : read);
};

/** Its work opens a file, which is then made as heavy work, a part at a time. */
export const defineDownload: Define<"download"> = (declaration, work) => define("download", declaration, work);

export const defineWrite: Define<"write"> = (declaration, work) => define("write", declaration, work);

/** Its input comes with a file, which is too large for a server action. */
export const defineUpload: Define<"upload", unknown, Upload> = (declaration, work) =>
  define("upload", declaration, work);

type Read = Work<Asker, unknown, Promise<Result>>;

function withDeadline(read: Read): Read {
  return (context, caller, input) => orUnavailable(context, () => read(context, caller, input));
}

function inTurnIfLarge(read: Read): Read {
  const line = randomId();
  return (context, caller, input) => context.heavy.reads.run(line, caller, (own) => read(context, own, input));
}
