import { Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./button";

interface FormRowsProps {
  /** A number for each row, which stays its own when others are removed. */
  rows: number[];
  onChange: (rows: number[]) => void;
  /** How many always stay. */
  minRows?: number;
  addLabel: string;
  removeLabel: (index: number) => string;
  rowClassName: string;
  /** Lines the remove button up with the row's inputs. */
  removeClassName: string;
  children: (row: number, index: number) => ReactNode;
}

/** Fields that repeat, with buttons to add and remove a row. */
export function FormRows(props: FormRowsProps): ReactNode {
  const { rows, onChange, minRows = 1, addLabel, removeLabel, rowClassName, removeClassName, children } = props;
  return (
    <>
      {rows.map((row, index) => (
        <div key={row} className={rowClassName}>
          {children(row, index)}
          <Button
            variant="ghost"
            size="icon"
            className={removeClassName}
            aria-label={removeLabel(index)}
            disabled={rows.length <= minRows}
            onClick={() => onChange(rows.filter((other) => other !== row))}
          >
            <Trash2 />
          </Button>
        </div>
      ))}
      <Button size="sm" className="w-fit" onClick={() => onChange([...rows, Math.max(0, ...rows) + 1])}>
        <Plus />
        {addLabel}
      </Button>
    </>
  );
}
