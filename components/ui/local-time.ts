/** As a `datetime-local` input spells it, in the viewer's zone. The first ten characters suit a `date` input. */
export function toLocalInput(at: Date): string {
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** The reverse, as ISO 8601. Undefined for what is no time, or is outside the years 0 to 9999. */
export function fromLocalInput(text: string): string | undefined {
  const iso: string | null = new Date(text).toJSON();
  return iso && /^\d{4}-/.test(iso) ? iso : undefined;
}

export function startOfDay(day: string): string | undefined {
  return fromLocalInput(`${day}T00:00`);
}

/** Just before the next day starts: where clocks change at midnight, 23:59 comes twice or not at all. */
export function endOfDay(day: string): string | undefined {
  const noon = new Date(`${day}T12:00`);
  noon.setDate(noon.getDate() + 1);
  return fromLocalInput(new Date(noon.setHours(0, 0, 0, 0) - 1).toJSON() ?? "");
}
