// The ledger keeps this note in English, and screens word it anew.
const PREFIX = "Import: ";

export function importNote(fileName: string): string {
  return PREFIX + fileName;
}

/** The file's name, if an import wrote the note. */
export function importedFileOf(note: string): string | undefined {
  return note.startsWith(PREFIX) ? note.slice(PREFIX.length) : undefined;
}

/** The ledger's reference for one of an import's steps. */
export function importStepId(previewId: string, position: number | string): string {
  return `import-${previewId}-${position}`;
}

/** The preview's id, if an import made the reference. */
export function importOfStep(reference: string): string | undefined {
  return /^import-([0-9a-z]+)-\d+$/.exec(reference)?.[1];
}
