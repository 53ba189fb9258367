/** Room in each hook's output for the header, the end mark and any warning. */
const FRAME_CHARACTERS = 1200;
/** How much shorter than the maximum a part may be, so that it ends at a line break. */
const SLACK_CHARACTERS = 300;
/** A policy may grow by this factor before `install` has to add a hook. */
const GROWTH = 1.25;

const partCapacity = (outputCap: number): number =>
  Math.max(outputCap - FRAME_CHARACTERS, 2 * SLACK_CHARACTERS);

/** How many hooks to install for this policy, with headroom for it to grow. */
export function partsNeeded(policyText: string, outputCap: number | null): number {
  if (outputCap === null) return 1;
  const surelyFits = partCapacity(outputCap) - SLACK_CHARACTERS;
  return Math.max(1, Math.ceil((policyText.length * GROWTH) / surelyFits));
}

function findCutPoint(text: string, capacity: number): number {
  for (const boundary of ["\n", " "]) {
    const after = text.lastIndexOf(boundary, capacity - 1) + 1;
    if (after >= capacity - SLACK_CHARACTERS) return after;
  }
  const splitsCharacter = (text.codePointAt(capacity - 1) ?? 0) > 0xffff;
  return splitsCharacter ? capacity - 1 : capacity;
}

/** The text in pieces that each fit one hook's output, and that join to the same text. */
export function splitIntoParts(policyText: string, outputCap: number | null): string[] {
  const capacity = outputCap === null ? Number.POSITIVE_INFINITY : partCapacity(outputCap);
  const parts: string[] = [];
  let rest = policyText;
  while (rest.length > capacity) {
    const at = findCutPoint(rest, capacity);
    parts.push(rest.slice(0, at));
    rest = rest.slice(at);
  }
  return [...parts, rest];
}
