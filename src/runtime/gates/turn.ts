import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  decideEnding,
  type ListTracked,
  MAX_RETRIES,
  stateOfFiles,
  type Turn,
} from "../../kinds/check-before-done/decision.ts";
import { checkoutOf } from "../../kinds/repository.ts";
import { judgementOf, type Verdict } from "../../kinds/verdict.ts";
import type { World } from "../../kinds/world.ts";
import type { Rule } from "../../policy/policy.ts";
import { stringAt } from "../../system/json.ts";
import type { Handler, HookContext } from "../hook-context.ts";
import { attempt } from "./attempt.ts";
import { hookWorld } from "./hook-world.ts";
import { record } from "./log.ts";
import { runScript } from "./run-script.ts";
import { recall, remember } from "./state.ts";

const listTracked: ListTracked = async (root, seconds) =>
  attempt(() =>
    execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
      cwd: root,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      stdio: ["ignore", "pipe", "ignore"],
      timeout: seconds * 1000,
    }),
  )
    ?.split("\0")
    .map((path) => `${root}/${path}`);

async function fingerprintOf(rule: Rule, root: string, world: World): Promise<string> {
  const state = await stateOfFiles(rule, root, listTracked, world);
  return createHash("sha256").update(state).digest("hex");
}

const rulesOf = ({ rules }: HookContext): Rule[] =>
  rules.filter(({ kind }) => kind === "check-before-done");

/** Takes each rule's baseline, so that only what changes in this turn calls for its check. */
export const beginTurn: Handler = async (context) => {
  const world = hookWorld(context);
  const root = await checkoutOf(context.input.cwd, world);
  for (const rule of rulesOf(context)) {
    const baseline = await fingerprintOf(rule, root, world);
    remember(context.input.session, `turn-${rule.id}`, { baseline, retries: 0 });
  }
  return {};
};

/** Sends the agent back while a check fails, a bounded number of times. */
export const endTurn: Handler = async (context) => {
  const { session, cwd, sentBack } = context.input;
  const world = hookWorld(context);
  const root = await checkoutOf(cwd, world);
  const verdicts: Verdict[] = [];
  const notices: string[] = [];
  for (const rule of rulesOf(context)) {
    const kept = recall(session, `turn-${rule.id}`);
    const before: Turn = {
      baseline: stringAt(kept, "baseline"),
      retries: Number(kept.retries ?? 0),
    };
    const fingerprint = (): Promise<string> => fingerprintOf(rule, root, world);
    const { finding, gaveUp, turn } = await decideEnding(
      rule,
      before,
      root,
      fingerprint,
      runScript,
    );
    const isCounted = remember(session, `turn-${rule.id}`, {
      baseline: turn.baseline ?? null,
      retries: turn.retries,
    });
    if (!finding) continue;
    // With nowhere to keep a count, the CLI's own flag is all that can end the loop.
    const isUnbounded =
      !isCounted && sentBack && finding.outcome === "refuse" && rule.mode !== "observe";
    if (gaveUp || isUnbounded) {
      const tries = gaveUp ? `${MAX_RETRIES} retries` : "a retry";
      notices.push(
        `abp-recipes gave up on rule ${rule.id} after ${tries}: ${rule.text}\n${finding.reason}`,
      );
      record([{ ...finding, rule: { ...rule, mode: "observe" } }], context);
    } else {
      verdicts.push({ ...finding, rule });
    }
  }
  record(verdicts, context);
  return {
    refuse: judgementOf(verdicts).message || undefined,
    notice: notices.join("\n\n") || undefined,
  };
};
