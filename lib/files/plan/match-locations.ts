import zh from "../../../messages/zh/stock.json" with { type: "json" };
import type { FileLocation, RowProblem } from "../../stock/imports";
import { CREATE, LEAVE_OUT, type ReadOptions, readLocationMap } from "../../stock/imports/options";
import { MAX_LOCATIONS } from "../../stock/limits";
import { describeLocations, locationIdFor, MAIN, SET_ASIDE, type StoredLocation } from "../../stock/records/location";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";

/** Where a row's units go. */
export interface Site {
  id: string;
  sells: boolean;
  /** The import creates it. */
  isNew?: boolean;
  /** Two rows of a SKU that share this repeat each other. Others at one site are added up. */
  source: string;
}

export interface LocationMatch {
  /** The file's, by their first spelling. */
  locations: FileLocation[];
  /** Counting those that the import creates. */
  selling: string[];
  /** The import gives a shop with one selling location its first others. */
  isSplit: boolean;
  siteOf(name: string): Site | RowProblem;
}

/** Finds a location by its id, or by a name that only it has. */
export function locationFinder(stored: StoredLocation[]): (name: string) => StoredLocation | undefined {
  const all = describeLocations(stored);
  const byKey = new Map<string, StoredLocation | undefined>();
  // The first two, as a Chinese dashboard calls them.
  for (const id of [MAIN, SET_ASIDE] as const)
    byKey.set(
      skuKey(zh.firstLocation[id]),
      all.find((each) => each.id === id),
    );
  for (const field of ["name", "id"] as const) {
    for (const location of all) {
      const key = skuKey(location[field]);
      const isShared = all.some((other) => other !== location && skuKey(other[field]) === key);
      byKey.set(key, isShared ? undefined : location);
    }
  }
  const byId = new Map(all.map((location) => [location.id, location]));
  return (name) => byId.get(name) ?? byKey.get(skuKey(name));
}

/** Decides which of the shop's locations each name in the file means. */
export function placeFile(names: string[], stored: StoredLocation[], options: ReadOptions): Result<LocationMatch> {
  const find = locationFinder(stored);
  const map = new Map((readLocationMap(options.locationMap ?? "") ?? []).map(([name, to]) => [skuKey(name), to]));
  const chosen = [options.location, ...[...map.values()].filter((to) => to !== CREATE && to !== LEAVE_OUT)];
  const unknown = chosen.find((id) => id !== undefined && !find(id));
  if (unknown !== undefined) return { ok: false, code: "location_not_found", id: unknown };

  const existing = describeLocations(stored);
  const selling = existing.filter(({ sells }) => sells).map(({ id }) => id);
  const hadOne = selling.length === 1;
  const takenIds = stored.map(({ id }) => id);
  let room = MAX_LOCATIONS - existing.length;
  const decided = names.map((name): FileLocation => {
    const to = map.get(skuKey(name));
    if (to === LEAVE_OUT) return { name, id: null, how: "left_out" };
    const found = find(to === undefined || to === CREATE ? name : to);
    if (found) return { name, id: found.id, how: found === find(name) ? "matched" : "mapped" };
    if ((to !== CREATE && !options.createLocations) || room-- <= 0) return { name, id: null, how: "unknown" };
    const id = locationIdFor(name, takenIds);
    takenIds.push(id);
    selling.push(id);
    return { name, id, how: "created" };
  });

  const isOne = selling.length === 1;
  const fallback = options.location === undefined && !isOne ? undefined : find(options.location ?? MAIN)?.id;
  const locations = decided.map(
    (each): FileLocation =>
      each.how === "unknown" && isOne && fallback ? { ...each, id: fallback, how: "added" } : each,
  );
  const siteAt = (id: string, source: string): Site => ({ id, sells: selling.includes(id), source });
  const sites = new Map(
    locations.map(({ name, id, how }): [string, Site | RowProblem] => {
      const key = skuKey(name);
      if (id === null)
        return [key, { kind: how === "left_out" ? "location_left_out" : "unknown_location", text: name }];
      return [key, { ...siteAt(id, how === "matched" ? `=${id}` : `~${key}`), isNew: how === "created" }];
    }),
  );
  if (fallback) sites.set("", siteAt(fallback, isOne ? "" : `=${fallback}`));
  return {
    ok: true,
    locations,
    selling,
    isSplit: hadOne && !isOne,
    siteOf: (name) => sites.get(name && skuKey(name)) ?? { kind: "no_location" },
  };
}
