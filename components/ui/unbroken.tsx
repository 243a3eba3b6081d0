import { Fragment, type ReactNode } from "react";

/** A list that wraps between its parts, and within one only where that fills a line. */
export function Unbroken({ parts, separator }: { parts: string[]; separator: string }): ReactNode {
  return parts.map((part, index) => (
    <Fragment key={index}>
      {index > 0 && " "}
      <span className="wrap-anywhere inline-block">{index < parts.length - 1 ? part + separator : part}</span>
    </Fragment>
  ));
}
