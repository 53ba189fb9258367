import { homedir } from "node:os";
import { matchRule } from "../../kinds/gate/matching.ts";
import { parseCall } from "../../kinds/gate/parsed-call.ts";
import type { Judgement } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import { ADAPTERS } from "../../platforms/adapters.ts";
import { isListed } from "../../shell/options.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import type { HookContext } from "../hook-context.ts";
import { endPasses, makePass, storePasses } from "./passes.ts";
import { shimsComeFirst, usesStartingPath } from "./reach.ts";
import { readShimSession, shimsFolder } from "./session.ts";
import { shimNames, watchingRules } from "./watched.ts";
import { activationLine, currentStamp, writeShims } from "./write-shims.ts";

interface ShimsAtGate {
  reachesShim: World["reachesShim"];
  /** Tells the shims what the gate has dealt with. */
  handOver(judgement: Judgement, world: World): void;
}

/** Brings the session's shims up to date before a shell call. Undefined if it has none. */
export function shimsAtGate(context: HookContext): ShimsAtGate | undefined {
  const { input, target, platform, projectRoot } = context;
  const { call, agent } = input;
  const text = call?.actions
    .flatMap((each) => (each.type === "shell" ? each.command : []))
    .join("\n");
  const folder = shimsFolder(context);
  const stored = text ? readShimSession(folder) : undefined;
  if (!call || !text || !stored) return undefined;
  // No hook runs after a call that the person declined, so its passes end here.
  endPasses(folder, agent);
  const session = tryOrUndefined(() =>
    stored.stamp === currentStamp(context) ? stored : writeShims(context, stored.startFile),
  );

  return {
    async reachesShim(rule, command, line) {
      const [watching] = watchingRules([rule], { cwd: call.cwd, projectRoot, home: homedir() });
      return Boolean(
        // No run on Windows has shown its shims to hold, so the gate leaves no check to them.
        process.platform !== "win32" &&
          session?.programs.includes(command.word) &&
          target.serves.shims?.includes(rule.id) &&
          ADAPTERS[platform].wire.readsShellStartFile?.(call) &&
          watching?.commands.every(
            (named) =>
              named.program !== command.program ||
              (named.via.length === 0 && shimNames(named).length > 0),
          ) &&
          usesStartingPath(command, line, text) &&
          shimsComeFirst(session.startFile, activationLine(folder)),
      );
    },
    handOver({ outcome, verdicts }, world) {
      const dealtWith = verdicts.filter((verdict) => isListed("ask met allowed", verdict.outcome));
      if (outcome === "refuse" || dealtWith.length === 0) return;
      tryOrUndefined(() => {
        const parsed = parseCall(call, world);
        const passes = rulesActing(
          "before-call",
          dealtWith.map(({ rule }) => rule),
        ).flatMap(({ rule, role }) => {
          // A rule such as `protect-branch` names no command, and its kind says which it watches.
          const params = rule.params.command
            ? rule.params
            : { command: role.commandsInScripts?.(rule, parsed.place) ?? [] };
          return matchRule({ params }, parsed).commands.map((command) =>
            makePass(rule.id, command, parsed, session?.programs ?? []),
          );
        });
        storePasses(folder, agent, passes);
      });
    },
  };
}
