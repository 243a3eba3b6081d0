import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { useHydrated } from "./use-hydrated";

const RETRY_MS = 2_000;

/** Fetches a part of a page when it is first shown. Offline it keeps `children` in its place, and keeps trying. */
export function lazyPart<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props & { children?: ReactNode }> {
  let Part: ComponentType<Props> | undefined;
  return function LazyPart(props): ReactNode {
    const [tries, setTries] = useState(0);
    const Shown = useHydrated() ? Part : undefined;
    useEffect(() => {
      if (Shown) return;
      const again = (): void => setTries(tries + 1);
      load().then(
        (loaded) => {
          Part = loaded;
          again();
        },
        () => setTimeout(again, RETRY_MS),
      );
    }, [tries, Shown]);
    return Shown ? <Shown {...props} /> : props.children;
  };
}
