import RandExp from "randexp";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";

/** The shortest text that matches a pattern, if one can be made. */
export function textMatching(pattern: string): string | undefined {
  const text =
    tryOrUndefined(() => {
      // The generator cannot read a lookbehind, and the text is tested against the whole pattern below.
      const generator = new RandExp(
        new RegExp(pattern.replace(/\(\?<!/g, "(?!").replace(/\(\?<=/g, "(?:")),
      );
      generator.randInt = (from: number): number => from;
      return generator.gen();
    }) ?? "";
  return text.trim() && new RegExp(pattern).test(text) ? text : undefined;
}

export const NO_SAMPLE_TEXT = "no text could be made that matches its pattern";
