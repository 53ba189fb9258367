import { existsSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import type { PolicyLabel } from "../../kinds/keep-in-view/anchor.ts";
import { decodePolicy } from "../../policy/decode.ts";
import { withAnyLineEnds } from "../../policy/line-ends.ts";
import { readRegularFile } from "../../system/regular-files.ts";
import type { HookContext } from "../hook-context.ts";
import { policyDigest } from "./digest.ts";

/** The policy as it is on disk now. */
export interface LivePolicy extends PolicyLabel {
  text: string;
  digest: string;
  /** The file has changed since `install` compiled it. */
  edited: boolean;
}

export interface UnreadablePolicy {
  name: string;
  problem: string;
}

function displayName(file: string, projectRoot: string): string {
  const inside = relative(projectRoot, file);
  return (inside.startsWith("..") || isAbsolute(inside) ? file : inside).replaceAll(sep, "/");
}

/** The runtime has no YAML parser, and needs this only between an edit and the next install. */
function parseVersion(text: string): string | null {
  const frontMatter = /^---[ \t]*\r?\n(.*?)\n---/s.exec(text)?.[1] ?? "";
  return /^version[ \t]*:[ \t]*["']?([^\s"'#]+)/im.exec(frontMatter)?.[1] ?? null;
}

/** Git may change line endings on checkout, which does not count as an edit. */
function wasEdited(bytes: Buffer, installedHash: string): boolean {
  return !withAnyLineEnds(bytes).some((each) => policyDigest(each).startsWith(installedHash));
}

/** Reads the live policy, or the copy beside the runtime when the live one is gone. */
export function readLivePolicy(context: HookContext): LivePolicy | UnreadablePolicy {
  const { policyFile, installFolder, projectRoot, compiled } = context;
  const file = [policyFile, join(installFolder, "ABP.md")].find((each) => existsSync(each));
  const name = displayName(file ?? policyFile, projectRoot);
  if (!file) return { name, problem: "is missing" };
  try {
    const bytes = readRegularFile(file);
    const text = decodePolicy(bytes);
    const digest = policyDigest(bytes);
    const edited = wasEdited(bytes, compiled.policy.hash);
    const hash = digest.slice(0, compiled.policy.hash.length);
    const version = edited ? parseVersion(text) : compiled.policy.version;
    return { name, version, hash, digest, text, edited };
  } catch {
    return { name, problem: "cannot be read as text" };
  }
}
