import RandExp from "randexp";

/** The shortest text that matches a pattern, if one can be made. */
export function textMatching(pattern: string): string | undefined {
  const generator = new RandExp(new RegExp(pattern));
  generator.randInt = (from: number): number => from;
  const text = generator.gen();
  return text.trim() && new RegExp(pattern).test(text) ? text : undefined;
}

export const NO_SAMPLE_TEXT = "no text could be made that matches its pattern";
