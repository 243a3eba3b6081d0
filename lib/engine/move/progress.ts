export interface MoveProgress {
  shard: number;
  /** The database that the rows are read from, or deleted from. */
  database: string;
  stage: "copying" | "comparing" | "catching up" | "deleting";
  rows: number;
  /** As counted at the start of the stage, where that can be done. */
  total?: number;
}

/** It throws to stop the move. */
export type Report = (progress: MoveProgress) => void;
