import PQueue from "p-queue";
import type { Logger } from "pino";
import { ALL_SHARDS, HOME } from "../../stock/installation/shards";
import { within } from "../../util/within";
import type { Database } from "../driver/database";
import { claimShard, type Identity, NotOwner, type Owner, readOwners, recordOwner } from "./owners";
import { openShardDatabase } from "./shard-database";
import { Site, SiteFault } from "./site";

const LOOK_EVERY_MS = 400;
/** A hand-over comes no sooner after its move was announced. So an owner that says "no move" is good for this long. */
export const MOVE_NOTICE_MS = 1_000;

/** Each may wait for the hand-over with a connection, and the database's other shards need the rest of the pool. */
const WRITES_WHILE_MOVING = 2;
/** For a further database that is being migrated, or hangs. Its shops wait, and the others need not. */
const START_WAIT_MS = 30_000;

/** Where a shard is in one epoch. */
export interface Place extends Owner {
  site: Site;
  /** Whether that database has itself said so. */
  isClaimed: boolean;
  /** By `performance.now()`. */
  staysUntilMs: number;
}

export interface PlacementOptions {
  /** It must have been migrated, and have its installation's id. */
  homeUrl: string;
  /** URLs by name. */
  further: Record<string, string>;
  /** Checks that a further database is this one, and migrates it. It throws a `SiteFault` for one that answers. */
  admit(site: Site, identity: Identity, home: Site): Promise<unknown>;
  log: Logger;
}

/** The map from shard to database, and the one way to a shop's rows. A map that is out of date does no harm. */
export class Placement {
  readonly home: Site;
  private readonly known = new Map<string, Site>();
  private readonly places: Place[];
  private readonly databases: Database[] = [];
  private readonly turns: PQueue[] = [];
  private readonly polls = new Map<Site, Promise<void>>();
  private timer: NodeJS.Timeout | undefined;
  private id = "";

  constructor(private readonly options: PlacementOptions) {
    for (const [name, url] of Object.entries({ [HOME]: options.homeUrl, ...options.further })) {
      this.known.set(name, new Site(name, url));
    }
    this.home = this.site(HOME);
    this.home.fault = undefined;
    this.places = ALL_SHARDS.map((shard) => this.newPlace({ shard, database: HOME, epoch: 0, movingTo: null }));
  }

  /** Needs the home database, and takes the others as they are. */
  async start(): Promise<void> {
    await this.look(this.home);
    this.timer = setInterval(() => void this.refresh(), LOOK_EVERY_MS).unref();
    await within(START_WAIT_MS, this.refresh());
  }

  get installationId(): string {
    return this.id;
  }

  /** Those that this process has a setting for. */
  get named(): Site[] {
    return [...this.known.values()].filter(({ setting }) => setting);
  }

  /** Home first. One that is only named in a setting, and has never been given a shard, is not yet among them. */
  get sites(): Site[] {
    return [...this.known.values()].filter(
      (site) => site.fault?.reason !== "mysql_empty" || this.shardsOf(site).length > 0,
    );
  }

  site(name: string): Site {
    const site = this.known.get(name) ?? new Site(name, undefined);
    this.known.set(name, site);
    return site;
  }

  placeOf(shard: number): Readonly<Place> {
    return this.places[shard] as Place;
  }

  siteOf(shard: number): Site {
    return this.placeOf(shard).site;
  }

  shardsOf(site: Site): number[] {
    return ALL_SHARDS.filter((shard) => this.siteOf(shard) === site);
  }

  /** Nothing waits for a silent database beside others, or its shops' requests would take up the room of all. */
  isGivenUp(site: Site): boolean {
    return site.isSilent && this.sites.length > 1;
  }

  dbOf(shard: number): Database {
    this.databases[shard] ??= openShardDatabase(
      shard,
      (work) => this.read(shard, work),
      (work) => this.write(shard, work),
    );
    return this.databases[shard];
  }

  /** Gives what `work` found while its database had the shard. If the shard left meanwhile, it runs again. */
  read<Value>(shard: number, work: (site: Site) => Promise<Value>): Promise<Value> {
    return this.onOwner(shard, async (place) => {
      const value = await work(place.site);
      if (performance.now() >= place.staysUntilMs) await this.look(place.site);
      if (this.places[shard] !== place) throw new NotOwner(shard);
      return value;
    });
  }

  /** For work that a database has refused with `NotOwner`. True once the shard's owner is known, and ready for it. */
  async follow(shard: number, from: Site): Promise<boolean> {
    await this.look(from);
    if (!this.placeOf(shard).isClaimed) await this.look(this.siteOf(shard));
    return this.placeOf(shard).isClaimed && this.siteOf(shard) !== from;
  }

  /** Asks every database, unless it is being asked already. It never rejects. */
  async refresh(): Promise<void> {
    const polling = this.named.map((site) => {
      const poll = this.polls.get(site) ?? this.poll(site).finally(() => this.polls.delete(site));
      this.polls.set(site, poll);
      return poll;
    });
    await Promise.all(polling);
  }

  /** Takes in what a database says, and tells it what it has missed. */
  async look(site: Site): Promise<void> {
    if (site.fault) throw site.fault;
    const askedMs = performance.now();
    const behind: [Owner, Place][] = [];
    for (const { owner, identity } of await readOwners(site.control)) {
      this.checkIdentity(site, identity);
      if (owner.epoch > this.placeOf(owner.shard).epoch) this.places[owner.shard] = this.newPlace(owner);
      const place = this.places[owner.shard] as Place;
      if (owner.epoch < place.epoch) behind.push([owner, place]);
      else if (place.site === site) {
        Object.assign(place, { isClaimed: true, movingTo: owner.movingTo });
        if (!owner.movingTo) place.staysUntilMs = Math.max(place.staysUntilMs, askedMs + MOVE_NOTICE_MS);
      }
    }
    for (const [said, place] of behind) {
      // A database that takes no writes still serves its own shards' reads, and is told at a later look.
      await this.tell(site, said, place).catch((err: unknown) =>
        this.options.log.debug({ err }, "A move was not passed on"),
      );
    }
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.known.values()].map((site) => site.close()));
  }

  /** `work` must itself check under a lock that its database owns the shard, and throw `NotOwner` if not. */
  private write<Value>(shard: number, work: (site: Site) => Promise<Value>): Promise<Value> {
    const write = (): Promise<Value> => this.onOwner(shard, ({ site }) => work(site));
    if (!this.placeOf(shard).movingTo) return write();
    this.turns[shard] ??= new PQueue({ concurrency: WRITES_WHILE_MOVING });
    return this.turns[shard].add(write) as Promise<Value>;
  }

  private async onOwner<Value>(shard: number, work: (place: Place) => Promise<Value>): Promise<Value> {
    for (;;) {
      const place = this.places[shard] as Place;
      const { site } = place;
      if (this.isGivenUp(site)) throw site.fault ?? new SiteFault(site.name, "mysql_away");
      try {
        if (!place.isClaimed) await this.look(site);
        if (!place.isClaimed) throw new NotOwner(shard);
        return await work(place);
      } catch (error) {
        if (!(error instanceof NotOwner)) throw error;
        if (this.places[shard] === place) await this.look(site);
        if (this.places[shard] === place) throw new SiteFault(site.name, "mysql_other", error.message);
      }
    }
  }

  private async poll(site: Site): Promise<void> {
    try {
      if (site.fault) await this.options.admit(site, { id: this.id, database: site.name }, this.home);
      site.fault = undefined;
      await this.look(site);
      site.isSilent = false;
    } catch (error) {
      site.isSilent = true;
      if (site.fault) site.fault = error instanceof SiteFault ? error : site.faultOf(error as Error);
    }
  }

  private checkIdentity(site: Site, { id, database }: Identity): void {
    if (site === this.home) this.id = id;
    else if (id !== this.id || database !== site.name) {
      site.fault = new SiteFault(site.name, "mysql_other");
      throw site.fault;
    }
  }

  private async tell(site: Site, said: Owner, place: Place): Promise<void> {
    const { shard, database, epoch } = place;
    if (place.site === site) place.isClaimed ||= await claimShard(site.control, { shard, database, epoch });
    else if (place.isClaimed) await recordOwner(site.control, { shard, database, epoch }, said.database === site.name);
  }

  private newPlace(owner: Owner): Place {
    return { ...owner, site: this.site(owner.database), isClaimed: false, staysUntilMs: 0 };
  }
}
