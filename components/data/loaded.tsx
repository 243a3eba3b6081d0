import type { ReactNode } from "react";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { useWording } from "@/components/wording/use-wording";
import type { Read } from "./use-read";

/** Shows a read's data once there is any, and until then that it is loading or why it failed. */
export function Loaded<Value>({
  read,
  children,
}: {
  read: Read<Value>;
  children: (data: Value) => ReactNode;
}): ReactNode {
  const wording = useWording();
  if (read.refusal && (read.data === undefined || read.outdated)) {
    return <ErrorState description={wording.refusal(read.refusal)} onRetry={read.refetch} />;
  }
  return read.data === undefined ? <LoadingState /> : children(read.data);
}
