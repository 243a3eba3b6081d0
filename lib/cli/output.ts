export interface OutputOptions {
  json?: boolean;
}

/** Progress goes to standard error, so that standard output holds only the result. */
export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Prints a command's result: `value` with --json, otherwise `text`. */
export function print({ json }: OutputOptions, value: unknown, text: string): void {
  process.stdout.write(`${json ? JSON.stringify(value) : text}\n`);
}
