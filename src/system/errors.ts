import { closest } from "fastest-levenshtein";

/** Where in a file something is wrong. */
export interface Place {
  file: string;
  line?: number;
}

/** Bad usage or input. The CLI prints the message alone and exits 2. */
export class InputError extends Error {
  override name = "InputError";
  readonly place: Place | undefined;

  constructor(message: string, place?: Place) {
    super(place ? `${place.file}${place.line ? `:${place.line}` : ""}: ${message}` : message);
    this.place = place;
  }
}

/** A message for a name that is not one of `choices`, with the nearest one that is. */
export function unknownName(what: string, name: string, choices: readonly string[]): string {
  const nearest = choices.find((choice) => choice.includes(name)) ?? closest(name, choices);
  return `Unknown ${what} "${name}". Did you mean "${nearest}"?`;
}

/** The message of whatever was thrown. */
export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
