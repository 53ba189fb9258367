import { projectRootSeenFrom } from "../../kinds/gate/repository.ts";
import {
  decideTurnEnd,
  type ListTracked,
  MAX_RETRIES,
  type Turn,
} from "../../kinds/gate/turn-end.ts";
import { combineVerdicts, type Verdict } from "../../kinds/gate/verdict.ts";
import { rulesActing } from "../../kinds/kinds.ts";
import { listUnignoredFiles } from "../../system/git.ts";
import { sha256 } from "../../system/hash.ts";
import { stringAt } from "../../system/json.ts";
import type { Handler } from "../hook-context.ts";
import { hookWorld } from "./hook-world.ts";
import { logVerdicts } from "./log.ts";
import { runScript } from "./run-script.ts";
import { readSessionState, writeSessionState } from "./session-state.ts";

const listTracked: ListTracked = async (root) =>
  listUnignoredFiles(root)?.map((path) => `${root}/${path}`);

/** Takes each rule's baseline, so that only what changes in this turn calls for its check. */
export const beginTurn: Handler = async (context) => {
  const world = hookWorld(context);
  const root = await projectRootSeenFrom(context.input.cwd, world);
  for (const { rule, role } of rulesActing("at-turn-end", context.rules)) {
    const baseline = sha256(await role.describeFiles(rule, root, listTracked, world));
    writeSessionState(context.input.session, `turn-${rule.id}`, { baseline, retries: 0 });
  }
  return {};
};

/** Sends the agent back while a check fails, a bounded number of times. */
export const endTurn: Handler = async (context) => {
  const { session, cwd, sentBack } = context.input;
  const world = hookWorld(context);
  const root = await projectRootSeenFrom(cwd, world);
  const verdicts: Verdict[] = [];
  const notices: string[] = [];
  for (const { rule, role } of rulesActing("at-turn-end", context.rules)) {
    const stored = readSessionState(session, `turn-${rule.id}`);
    const before: Turn = {
      baseline: stringAt(stored, "baseline"),
      retries: Number(stored.retries ?? 0),
    };
    const { ruling, gaveUp, turn } = await decideTurnEnd(
      rule,
      before,
      async () => sha256(await role.describeFiles(rule, root, listTracked, world)),
      () => role.decide(rule, root, runScript),
    );
    const isCounted = writeSessionState(session, `turn-${rule.id}`, {
      baseline: turn.baseline ?? null,
      retries: turn.retries,
    });
    if (!ruling) continue;
    // If the retry count cannot be stored, only the CLI's `sentBack` flag can end the loop.
    const isUnbounded =
      !isCounted && sentBack && ruling.outcome === "refuse" && rule.mode !== "observe";
    if (gaveUp || isUnbounded) {
      const tries = gaveUp ? `${MAX_RETRIES} retries` : "a retry";
      notices.push(
        `abp-recipes gave up on rule ${rule.id} after ${tries}: ${rule.text}\n${ruling.reason}`,
      );
      logVerdicts([{ ...ruling, rule: { ...rule, mode: "observe" } }], context);
    } else {
      verdicts.push({ ...ruling, rule });
    }
  }
  logVerdicts(verdicts, context);
  return {
    refuse: combineVerdicts(verdicts).message || undefined,
    notice: notices.join("\n\n") || undefined,
  };
};
