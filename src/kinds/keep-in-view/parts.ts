/** Room in each hook's output for the header, the end mark and any warning. */
const FRAME_CHARACTERS = 1200;
/** How far short of full a part may stop so as to end with a line. */
const SLACK_CHARACTERS = 300;
/** A policy may grow by this factor before `install` has to add a hook. */
const GROWTH = 1.25;

const roomIn = (outputCap: number): number =>
  Math.max(outputCap - FRAME_CHARACTERS, 2 * SLACK_CHARACTERS);

/** How many hooks to install for this policy, with headroom for it to grow. */
export function partsNeeded(policyText: string, outputCap: number | null): number {
  if (outputCap === null) return 1;
  const surelyFits = roomIn(outputCap) - SLACK_CHARACTERS;
  return Math.max(1, Math.ceil((policyText.length * GROWTH) / surelyFits));
}

function cutPoint(text: string, room: number): number {
  for (const boundary of ["\n", " "]) {
    const after = text.lastIndexOf(boundary, room - 1) + 1;
    if (after >= room - SLACK_CHARACTERS) return after;
  }
  const splitsCharacter = (text.codePointAt(room - 1) ?? 0) > 0xffff;
  return splitsCharacter ? room - 1 : room;
}

/** The text in pieces that each fit one hook's output, and that join to the same text. */
export function splitIntoParts(policyText: string, outputCap: number | null): string[] {
  const room = outputCap === null ? Number.POSITIVE_INFINITY : roomIn(outputCap);
  const parts: string[] = [];
  let rest = policyText;
  while (rest.length > room) {
    const at = cutPoint(rest, room);
    parts.push(rest.slice(0, at));
    rest = rest.slice(at);
  }
  return [...parts, rest];
}
