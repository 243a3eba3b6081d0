// All that Next.js can ask of the server. It renders on another thread, so only plain data goes either way.
import type { ACCOUNT_READS, READS } from "../services/use-cases";
import type { Role } from "../stock/access/membership";
import type { Result } from "../stock/results";

/** The headers of the browser's request. */
export type Sent = [name: string, value: string][];

export interface PageRead {
  name: keyof typeof READS;
  input: unknown;
}

export interface PageCalls {
  /** For a member with at least `role`, the answer to each of the reads. */
  readPage(sent: Sent, shopId: string, role: Role, reads: PageRead[]): Promise<Result<{ answers: Result[] }>>;
  write(sent: Sent, shopId: unknown, name: string, input: unknown): Promise<Result>;
  readAccount(sent: Sent, name: keyof typeof ACCOUNT_READS, input: unknown): Promise<Result>;
  writeToAccount(sent: Sent, name: string, input: unknown): Promise<Result>;
  isMysqlAway(): Promise<boolean>;
}

/** The address of the page that was asked for, which Next.js does not tell a layout. */
export const PATH_HEADER = "x-stockade-path";

// Next.js loads its own copy of this module, so the two meet on `globalThis`.
const shared = globalThis as { stockadeCalls?: PageCalls };

export function shareCalls(calls: PageCalls): void {
  shared.stockadeCalls = calls;
}

export function sharedCalls(): PageCalls {
  if (!shared.stockadeCalls) throw new Error("The dashboard runs inside Stockade's server: use `npm start`.");
  return shared.stockadeCalls;
}
