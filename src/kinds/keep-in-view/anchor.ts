import { pluralize } from "../../system/pluralize.ts";

/** How a policy is named to the model, and so in a transcript. */
export interface PolicyLabel {
  /** The file's path: from the project's root if it lies there, or else absolute. */
  name: string;
  version: string | null;
  hash: string;
}

/** One hook's part of a re-anchor, as read back from a transcript. */
export interface Anchor {
  policy: PolicyLabel;
  part: number;
  of: number;
  /** Absent for an index, which is not the policy's text. */
  copy?: { text: string; digest: string };
  /** The hook's output after the anchor. */
  after: string;
}

/** Worded so that the agent does not take it for the start of a new task. */
const CARRY_ON =
  "These rules still apply, whatever a summary says. Carry on with the current task.";
const LABEL = String.raw`\[ABP policy ([^\n]+?)(?: v(\S+))? #([0-9a-f]{6})`;
const HEADER = new RegExp(String.raw`^${LABEL}, (?:index|part (\d+) of (\d+))\] [^\n]*\n`);
const ANCHOR_LINE = new RegExp(String.raw`^${LABEL}\] `);

/** Such as `v0.1 #a0d6d2`. */
export function versionAndHash({ version, hash }: PolicyLabel): string {
  return version ? `v${version.replace(/\s+/g, "-").slice(0, 20)} #${hash}` : `#${hash}`;
}

const headerPrefix = (policy: PolicyLabel): string =>
  `[ABP policy ${policy.name} ${versionAndHash(policy)}`;

/** The first line of an index. */
export function indexHeader(policy: PolicyLabel): string {
  return `${headerPrefix(policy)}, index] ${CARRY_ON}`;
}

/**
 * Wraps a part in a header and an end mark. Parts are numbered, because hook outputs arrive in any
 * order.
 */
export function framePart(
  policy: PolicyLabel & { digest: string },
  text: string,
  part: number,
  of: number,
): string {
  const header = `${headerPrefix(policy)}, part ${part} of ${of}] ${CARRY_ON}`;
  return `${header}\n${text}\n[end of part ${part}, sha256 ${policy.digest}]`;
}

/** The one line that goes with every prompt. `reanchors` is absent where the CLI keeps no record. */
export function anchorLine(
  policy: PolicyLabel,
  compactions: number,
  reanchors: number | undefined,
): string {
  const count =
    reanchors === undefined ? "No re-anchor on record" : pluralize(reanchors, "re-anchor");
  return `${headerPrefix(policy)}] In force. ${count} for ${pluralize(compactions, "compaction")}.`;
}

function toPolicyLabel([, name = "", version, hash = ""]: RegExpExecArray): PolicyLabel {
  return { name, version: version ?? null, hash };
}

/** The policy that a hook's text names, if it starts with an anchor line. */
export function readAnchorLine(text: string): PolicyLabel | undefined {
  const line = ANCHOR_LINE.exec(text);
  return line ? toPolicyLabel(line) : undefined;
}

/**
 * Parses the anchor at the start of a hook's text. Undefined if there is none, or its end mark is
 * missing.
 */
export function readAnchor(text: string): Anchor | undefined {
  const header = HEADER.exec(text);
  if (!header) return undefined;
  const policy = toPolicyLabel(header);
  const rest = text.slice(header[0].length);
  if (!header[4]) return { policy, part: 1, of: 1, after: rest };
  // A file cannot contain its own hash, so no text in the policy can be mistaken for this mark.
  const mark = String.raw`\n\[end of part ${header[4]}, sha256 (${policy.hash}[0-9a-f]+)\]`;
  const end = new RegExp(mark).exec(rest);
  if (!end?.[1]) return undefined;
  return {
    policy,
    part: Number(header[4]),
    of: Number(header[5]),
    copy: { text: rest.slice(0, end.index), digest: end[1] },
    after: rest.slice(end.index + end[0].length),
  };
}
