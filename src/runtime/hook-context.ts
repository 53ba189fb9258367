import type { CompiledRules, CompiledTarget } from "../model/compiled-rules.ts";
import type { HookInput, HookReply } from "../model/hook-exchange.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Rule } from "../model/policy.ts";
import type { Caller } from "./caller.ts";

/** All that a job is given. */
export interface HookContext {
  platform: PlatformId;
  input: HookInput;
  caller: Caller;
  compiled: CompiledRules;
  target: CompiledTarget;
  /** The rules that this hook serves. */
  rules: Rule[];
  /** Whether this hook helps to keep the whole policy in view. */
  keepsInView: boolean;
  /** Which part of the policy's text this hook carries, from 1. */
  part: number;
  /** The folder that holds the runtime and `rules.json`. */
  installFolder: string;
  /** The live policy file, absolute. */
  policyFile: string;
  /** The project that the rules' relative paths start from. */
  projectRoot: string;
  /** The running CLI's version, if it can be told. */
  cliVersion: string | undefined;
}

export type Handler = (context: HookContext) => HookReply | Promise<HookReply>;
