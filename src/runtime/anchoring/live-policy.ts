import { existsSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { PolicyLabel } from "../../kinds/keep-in-view/anchor.ts";
import { decodePolicy } from "../../policy/decode.ts";
import { readPlain } from "../../system/plain-files.ts";
import type { HookContext } from "../hook-context.ts";

/** What hashing a policy showed, kept so that the same bytes are hashed once. */
export interface Fingerprint {
  /** The installed hash and the bytes that it holds for. */
  of: string;
  digest: string;
  /** It is not what `install` compiled. */
  edited: boolean;
}

/** The policy as it is on disk now. */
export interface LivePolicy extends PolicyLabel {
  text: string;
  digest: string;
  edited: boolean;
  fingerprint: Fingerprint;
}

export interface UnreadablePolicy {
  name: string;
  problem: string;
}

function nameOf(file: string, projectRoot: string): string {
  const inside = relative(projectRoot, file);
  return (inside.startsWith("..") || isAbsolute(inside) ? file : inside).replaceAll(sep, "/");
}

/** The runtime has no YAML parser, and needs this only between an edit and the next install. */
function versionIn(text: string): string | null {
  const frontMatter = /^---[ \t]*\r?\n(.*?)\n---/s.exec(text)?.[1] ?? "";
  return /^version[ \t]*:[ \t]*["']?([^\s"'#]+)/im.exec(frontMatter)?.[1] ?? null;
}

async function fingerprintOf(
  bytes: Buffer,
  text: string,
  installed: string,
  known?: Fingerprint,
): Promise<Fingerprint> {
  const of = `${installed} ${bytes.toString("base64")}`;
  // Loading `node:crypto` would take half of the time that a prompt's hook may add.
  if (known?.of === of) return known;
  const { digestOf } = await import("./digest.ts");
  // Git may change line ends on checkout, which is no edit.
  const twins = ["\n", "\r\n"].map((end) => Buffer.from(text.replace(/\r?\n/g, end)));
  const edited = ![bytes, ...twins].some((each) => digestOf(each).startsWith(installed));
  return { of, digest: digestOf(bytes), edited };
}

/** Reads the live policy, or the copy beside the runtime when the live one is gone. */
export async function readLivePolicy(
  context: HookContext,
  known?: Fingerprint,
): Promise<LivePolicy | UnreadablePolicy> {
  const { policyFile, installFolder, projectRoot, compiled } = context;
  const file = [policyFile, join(installFolder, "ABP.md")].find((each) => existsSync(each));
  const name = nameOf(file ?? policyFile, projectRoot);
  if (!file) return { name, problem: "is missing" };
  try {
    const bytes = readPlain(file);
    const text = decodePolicy(bytes);
    const fingerprint = await fingerprintOf(bytes, text, compiled.policy.hash, known);
    const { digest, edited } = fingerprint;
    const hash = digest.slice(0, compiled.policy.hash.length);
    const version = edited ? versionIn(text) : compiled.policy.version;
    return { name, version, hash, digest, text, edited, fingerprint };
  } catch {
    return { name, problem: "cannot be read as text" };
  }
}
