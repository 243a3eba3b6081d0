"use client";

import { useTranslations } from "next-intl";
import { createContext, type ReactNode, use, useMemo } from "react";
import { useRead } from "@/components/data/use-read";
import {
  describeLocations,
  FIRST_LOCATIONS,
  type Location,
  nameLocation,
  type StoredLocation,
} from "@/lib/stock/records/location";

export interface Locations {
  /** Those that sell in shipping order, and then the others. Named for the viewer, without the deleted ones. */
  all: Location[];
  selling: Location[];
  /** More than one sells. Until then, screens do not speak of locations. */
  several: boolean;
  /** The ids that the history may name, the deleted ones last. */
  everKept: string[];
  /** Also of one that has been deleted. */
  nameOf: (id: string) => string;
}

const StoredLocations = createContext(FIRST_LOCATIONS);

export function LocationsProvider({ first, children }: { first: StoredLocation[]; children: ReactNode }): ReactNode {
  // A layout is not rendered again as the seller moves between its pages.
  const { data } = useRead("locations");
  return <StoredLocations value={data?.list ?? first}>{children}</StoredLocations>;
}

export function useLocations(): Locations {
  const t = useTranslations();
  const list = use(StoredLocations);
  return useMemo(() => {
    const nameOf = (id: string): string => nameLocation(t, list, id);
    const named = describeLocations(list).map((location) => ({ ...location, name: nameOf(location.id) }));
    const selling = named.filter(({ sells }) => sells);
    const all = [...selling, ...named.filter(({ sells }) => !sells)];
    return { all, selling, several: selling.length > 1, everKept: list.map(({ id }) => id), nameOf };
  }, [t, list]);
}
