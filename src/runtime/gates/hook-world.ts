import { closeSync, readSync } from "node:fs";
import { homedir } from "node:os";
import type { Verdict } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { ruleRole } from "../../kinds/kinds.ts";
import { FRESH_MINUTES } from "../../kinds/write-first/decision.ts";
import type { Rule } from "../../model/policy.ts";
import { openRegularFile } from "../../system/regular-files.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import { isMaskingActive, noteFile } from "../masking/state.ts";
import { diskWorld } from "./disk-world.ts";
import { readSessionState, writeSessionState } from "./session-state.ts";
import { gatesFolder } from "./state-paths.ts";

/** The time of a transcript's first record that has one. */
function readStartTime(transcript: string): number {
  const head = Buffer.alloc(64 * 1024);
  const file = openRegularFile(transcript);
  readSync(file, head);
  closeSync(file);
  return Date.parse(/"(?:timestamp|startTime)": ?"([^"]+)"/.exec(head.toString())?.[1] ?? "");
}

function freshAfter(rule: Rule, context: HookContext): number {
  const { transcript } = context.input;
  const started = (transcript && tryOrUndefined(() => readStartTime(transcript))) || 0;
  const used = Number(readSessionState(context, `used-${rule.id}`).at ?? 0);
  return Math.max(started, used, Date.now() - FRESH_MINUTES * 60_000);
}

/** Notes when a call met each rule that judges later calls by that. */
export function recordPasses(verdicts: Verdict[], context: HookContext): void {
  for (const { rule, outcome } of verdicts) {
    const role = ruleRole(rule);
    if (outcome === "met" && role.acts === "before-call" && role.remembersLastPass)
      context.caller.onceAnswered(() =>
        writeSessionState(context, `used-${rule.id}`, { at: Date.now() + 1 }),
      );
  }
}

/** The world of a command hook: the disk, the session's state, a shell for checks and a reader. */
export function hookWorld(context: HookContext): World {
  const { projectRoot, policyFile, installFolder, target, caller } = context;
  // A managed policy is a copy that the agent cannot write. Its source file still needs guarding.
  const source = context.compiled.scope === "managed" ? ["ABP.md"] : [];
  return {
    ...diskWorld({
      projectRoot,
      home: homedir(),
      masksSecrets: isMaskingActive(context),
      policyPaths: [policyFile, ...source, installFolder, gatesFolder(), ...target.guardedPaths],
      freshAfter: async (rule) => freshAfter(rule, context),
    }),
    // Where nothing can be stored, a read would never count, and the agent would be locked out.
    wasMet: async (rule) =>
      readSessionState(context, `used-${rule.id}`).at !== undefined ||
      !writeSessionState(context, "writable", {}),
    maskFile: (path) => noteFile(context, path),
    async run(script, options) {
      await caller.requireOwnProcess();
      return (await import("./run-script.ts")).runScript(script, options);
    },
    reader: {
      policyFile,
      async ask(question) {
        await caller.requireOwnProcess();
        return (await import("./ask-cli.ts")).askCli(question, context);
      },
    },
  };
}
