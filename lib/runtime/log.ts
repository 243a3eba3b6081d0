import { format } from "node:util";
import { type DestinationStream, type Logger, pino } from "pino";

/** JSON lines, on standard error by default. */
export function createLog(level: string, destination: DestinationStream = process.stderr): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError, error: describeError },
      hooks: {
        // Given an error and no message, pino would use the error's own.
        logMethod(args, write) {
          const [first, message] = args as unknown[];
          const error = first instanceof Error ? first : (first as { err?: unknown } | null)?.err;
          if (message === undefined && error instanceof Error) write.call(this, first, withoutSecrets(error.message));
          else write.apply(this, args);
        },
      },
    },
    destination,
  );
}

/** Next.js and better-auth write to the console, with all that an error holds, such as a failed query's values. */
export function sendConsoleTo(log: Logger): void {
  const levels = { log: "debug", info: "debug", warn: "warn", error: "error" } as const;
  for (const method of ["log", "info", "warn", "error"] as const) {
    console[method] = (...parts: unknown[]): void => {
      const words = parts.filter((part) => typeof part !== "object");
      log[levels[method]]({ err: parts.find((part) => part instanceof Error) }, withoutSecrets(format(...words)));
    };
  }
}

/** Cuts the passwords out of URLs, and the values out of Drizzle's messages. */
export function withoutSecrets(message: string): string {
  return message.replace(/\nparams: .*/s, "").replace(/(:\/\/[^\s:/@]*:)\S*@/g, "$1***@");
}

// Drivers hang the statement or command on an error, values and passwords included, so only these fields are kept.
function describeError(error: unknown): unknown {
  if (error === undefined) return undefined;
  if (!(error instanceof Error)) return withoutSecrets(String(error));
  return {
    type: error.name,
    message: withoutSecrets(error.message),
    code: (error as NodeJS.ErrnoException).code,
    stack: error.stack
      ?.replace(error.message, "")
      .match(/^ +at .*/gm)
      ?.join("\n"),
    cause: describeError(error.cause),
  };
}
