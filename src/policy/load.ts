import { readFileSync, statSync } from "node:fs";
import { relative } from "node:path";
import type { Policy } from "../model/policy.ts";
import { InputError } from "../system/errors.ts";
import { decodePolicy } from "./decode.ts";
import { policyHash } from "./hash.ts";
import { withLineEnds } from "./line-ends.ts";
import { MAX_POLICY_SIZE, parsePolicy, TOO_LARGE } from "./parse.ts";

export interface LoadedPolicy {
  policy: Policy;
  bytes: Uint8Array;
  file: string;
}

/** Reads and parses a policy file. */
export function loadPolicy(file: string): LoadedPolicy {
  const relativePath = relative(process.cwd(), file);
  const name = relativePath && !relativePath.startsWith("..") ? relativePath : file;
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) throw new InputError("No such file. `abp-recipes init` writes one.", { file: name });
  if (stats.isDirectory()) throw new InputError("This is a folder, not a policy.", { file: name });
  if (stats.size > MAX_POLICY_SIZE) throw new InputError(TOO_LARGE, { file: name });

  const bytes = readFileSync(file);
  const policy = parsePolicy(decodePolicy(bytes, name), { file: name, hash: policyHash(bytes) });
  return { policy, bytes, file };
}

/** The policy with LF line ends. Git may give a clone CRLF, and its install must be the same. */
export function withLfLineEnds({ bytes, policy, file }: LoadedPolicy): LoadedPolicy {
  const lfBytes = withLineEnds(bytes, "\n");
  const text = policy.text.replaceAll("\r\n", "\n");
  return { bytes: lfBytes, file, policy: { ...policy, text, hash: policyHash(lfBytes) } };
}
