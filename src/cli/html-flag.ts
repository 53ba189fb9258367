import { InputError } from "../system/errors.ts";

/** Refuses another name, so that a slip cannot overwrite a source file or a transcript. */
export function checkedHtmlName(file: string): string {
  if (/\.html?$/i.test(file)) return file;
  throw new InputError("Give --html a name that ends in .html.", { file });
}
