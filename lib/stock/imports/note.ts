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
export function importStepId(previewId: string, position: number): string {
  return `import-${previewId}-${position}`;
}
