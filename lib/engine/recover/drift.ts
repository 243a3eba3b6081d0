// Compares Redis with MySQL, in both directions, while trade goes on.
import { IdsByShop, type Pause, withConnection } from "../../db/driver/plain-mysql";
import { leadingWithin } from "../../util/leading-within";
import { readLive } from "../decide/live";
import { fieldOf, type KeyName, splitField } from "../protocol/keys";
import { measureCached, parseCachedField, RESIDENT_MODULES, selectCached } from "../records";
import type { RecordModule, Records, ResidentKind } from "../records/kind";
import { WAIT_MS } from "../shard";
import type { OpenShard } from "../shards";
import { differences, type Fields, type Findings } from "./findings";

/** A record that the two stores had differently. `text` is Redis's, read after MySQL's. */
interface Suspect {
  kind: RecordModule;
  field: string;
  text: string | null;
  stored: unknown;
}

type PacedShard = Pick<OpenShard, "shard" | "flusher"> & { pause?: Pause };
type Source = ResidentKind<unknown> | "cached";
const [COMPARED_AT_ONCE, COMPARED_BYTES] = [200, 250_000];

/** `withCached` also compares the orders and the like that Redis has. Rejects where a store is away. */
export async function findDrift(
  opened: OpenShard,
  shopId: number,
  findings: Findings,
  withCached: boolean,
  pause?: Pause,
): Promise<void> {
  const open: PacedShard = {
    get shard() {
      return opened.shard;
    },
    flusher: opened.flusher,
    pause,
  };
  for (const source of [...RESIDENT_MODULES, ...(withCached ? (["cached"] as const) : [])]) {
    let suspects = await findSuspects(open, source, shopId);
    // A change in flight reaches MySQL with the next flush, so drift is a difference that a flush leaves as it was.
    // Twice, since an allowance has no version, and can change and change back.
    for (let round = 0; round < 2 && suspects.length > 0; round += 1) {
      if (!(await open.flusher.next())) throw new Error("The shard cannot be flushed.");
      const before = new Map(suspects.map(({ field, text }) => [field, text]));
      suspects = (await compare(open, source, [...before.keys()])).filter(
        ({ field, text }) => before.get(field) === text,
      );
    }
    report(source, suspects, findings);
  }
}

async function findSuspects(open: PacedShard, source: Source, shopId: number): Promise<Suspect[]> {
  if (source === "cached") {
    const fields = [...(await scanFields(open, "recent", shopId)), ...(await scanFields(open, "older", shopId))];
    return compare(open, source, [...new Set(fields)]);
  }
  const unseen = new Set(await scanFields(open, source.key, shopId));
  const suspects: Suspect[] = [];
  await withConnection(open.shard.pool, async (connection) => {
    for await (const records of source.readAll(connection, shopId)) {
      suspects.push(...(await compareWith(open, source, [...records.keys()], records)));
      for (const field of records.keys()) unseen.delete(field);
    }
  });
  // A sale may have been retired since the scan.
  return [...suspects, ...(await compare(open, source, [...unseen])).filter(({ text }) => text !== null)];
}

async function live<Value>(open: PacedShard, script: () => Promise<Value | null>): Promise<Value> {
  await open.pause?.();
  const value = await readLive(open, WAIT_MS, script);
  if (!value) throw new Error("Redis does not answer.");
  return value;
}

async function scanFields(open: PacedShard, key: KeyName, shopId: number): Promise<string[]> {
  const fields: string[] = [];
  let cursor = "0";
  do {
    const [next, ...some] = await live(open, () => open.shard.script("scan_fields", key, cursor, fieldOf(shopId, "*")));
    fields.push(...some);
    cursor = next;
  } while (cursor !== "0");
  return fields;
}

async function compare(open: PacedShard, source: Source, allFields: string[]): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (let first = 0; first < allFields.length; ) {
    let fields = allFields.slice(first, first + COMPARED_AT_ONCE);
    const records = await withConnection(open.shard.pool, async (connection) => {
      if (source === "cached") {
        const sizes = await measureCached(connection, fields);
        fields = leadingWithin(fields, COMPARED_BYTES, (field) => sizes.get(field) ?? 0);
        return selectCached(connection, fields);
      }
      const ids = new IdsByShop();
      for (const field of fields) ids.add(...splitField(field));
      return source.select(connection, ids);
    });
    suspects.push(...(await compareWith(open, source, fields, records)));
    first += fields.length;
  }
  return suspects;
}

async function compareWith(
  open: PacedShard,
  source: Source,
  fields: string[],
  records: Records<unknown>,
): Promise<Suspect[]> {
  const suspects: Suspect[] = [];
  for (let unread = fields; unread.length > 0; ) {
    const asked = unread;
    const texts = await live(open, () =>
      open.shard.script("read_records", source === "cached" ? "recent" : source.key, asked),
    );
    for (const [index, text] of texts.entries()) {
      const field = asked[index] as string;
      const kind = source === "cached" ? parseCachedField(field)?.kind : source;
      // Redis may forget what it only caches.
      if (!kind || (source === "cached" && text === null)) continue;
      const suspect = { kind, field, text, stored: records.get(field) };
      if (differences(...describeBoth(suspect)).length > 0) suspects.push(suspect);
    }
    unread = asked.slice(texts.length);
  }
  return suspects;
}

function describeBoth({ kind, text, stored }: Suspect): [redis: Fields | undefined, mysql: Fields | undefined] {
  const right = stored === undefined ? undefined : kind.describe(stored, stored);
  try {
    return [text === null ? undefined : kind.describe(JSON.parse(text), stored), right];
  } catch {
    // Reported as a difference.
    return [{ unreadable: true }, right];
  }
}

function report(source: Source, suspects: Suspect[], findings: Findings): void {
  // Redis is loaded from MySQL once that has been put right, so MySQL's corrections are Redis's too.
  const corrected = new Set(findings.corrections.map(({ record, id }) => `${record} ${id}`));
  for (const suspect of suspects) {
    const { kind, field, text, stored } = suspect;
    const [found, right] = describeBoth(suspect);
    const id = `${right?.code ?? (source === "cached" ? parseCachedField(field)?.id : splitField(field)[1])}`;
    const place = { record: kind.name, id, store: "redis" } as const;
    if (!corrected.has(`${kind.name} ${id}`)) findings.correct(place, found, right);
    const record = text === null || found?.unreadable ? undefined : JSON.parse(text);
    const ownWords = stored !== undefined && kind.driftProblem?.(record, stored);
    findings.problems.push(
      ownWords || { ...place, kind: found ? (right ? "record_differs" : "record_unknown") : "record_missing" },
    );
  }
}
