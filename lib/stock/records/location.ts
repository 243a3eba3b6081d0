import { skuKey } from "./sku";

export const MAIN = "main";
export const SET_ASIDE = "set-aside";
/** Plain enough to stand in a JSON path and a URL. */
export const LOCATION_ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._-]*$/u;
/** Leaves room for a number within an id's limit, even where each takes two code units. */
const ID_STEM_CHARACTERS = 30;
const [SLICE_BYTES, LEVEL_BYTES] = [500_000, 40];

export interface Location {
  id: string;
  name: string;
  /** Fixed when it is made. */
  sells: boolean;
  /** In the shipping order, from 0. */
  position: number;
}

export interface StoredLocation extends Omit<Location, "position"> {
  /** It is kept for its name in the history. */
  deleted?: true;
  fingerprint?: string;
}

/** Every shop has these, as lua/includes/locations.lua says too. */
export const FIRST_LOCATIONS: StoredLocation[] = [
  { id: MAIN, name: "Main", sells: true },
  { id: SET_ASIDE, name: "Set aside", sells: false },
];

export function describeLocations(list: StoredLocation[]): Location[] {
  return list.filter(({ deleted }) => !deleted).map(({ id, name, sells }, position) => ({ id, name, sells, position }));
}

/** An id that reads like the name. It is none of `taken`, as a deleted location's would bring its history along. */
export function locationIdFor(name: string, taken: string[]): string {
  const words = skuKey(name).match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["location"];
  const stem = [...words.join("-")].slice(0, ID_STEM_CHARACTERS).join("");
  let id = stem;
  for (let number = 2; taken.map(skuKey).includes(id); number++) id = `${stem}-${number}`;
  return id;
}

type Translate = (key: `stock.firstLocation.${typeof MAIN | typeof SET_ASIDE}`) => string;

/** The two that every shop starts with are in the reader's language, until they are renamed. */
export function nameLocation(t: Translate, list: StoredLocation[], id: string): string {
  const nameIn = (locations: StoredLocation[]) => locations.find((location) => location.id === id)?.name;
  const name = nameIn(list) ?? id;
  return (id === MAIN || id === SET_ASIDE) && name === nameIn(FIRST_LOCATIONS) ? t(`stock.firstLocation.${id}`) : name;
}

/** A SKU's units by location, without the zeros. Read it with `unitsByLocation`: an id may be "constructor". */
export type Levels = Record<string, number>;

export function unitsByLocation(sku: { actual: number; levels?: Levels | null }): Map<string, number> {
  return new Map(sku.levels ? Object.entries(sku.levels) : sku.actual > 0 ? [[MAIN, sku.actual]] : []);
}

export function unitsAt(sku: { actual: number; levels?: Levels | null }, id: string): number {
  if (!sku.levels) return id === MAIN ? Math.max(sku.actual, 0) : 0;
  return Object.hasOwn(sku.levels, id) ? (sku.levels[id] as number) : 0;
}

/** How many SKUs of a shop with these locations make a few milliseconds' work, were each at all of them. */
export function skusAtOnce(locations: StoredLocation[], most: number): number {
  const bytes = locations.reduce((sum, { id, deleted }) => (deleted ? sum : sum + id.length + LEVEL_BYTES), 0);
  return Math.min(Math.ceil(SLICE_BYTES / bytes), most);
}

/** The reverse of `unitsByLocation`. Null where all are at `main`. */
export function levelsOf(units: Map<string, number>, actual: number): Levels | null {
  const held = [...units].filter(([, count]) => count !== 0);
  const isAllAtMain = held.every(([id]) => id === MAIN) && (units.get(MAIN) ?? 0) === actual;
  return isAllAtMain ? null : Object.fromEntries(held);
}
