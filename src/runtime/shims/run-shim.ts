import { writeSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, resolve } from "node:path";
import { parseCall } from "../../kinds/gate/parsed-call.ts";
import { gitSubcommand } from "../../kinds/gate/read-only.ts";
import { combineVerdicts, type Verdict } from "../../kinds/gate/verdict.ts";
import type { World } from "../../kinds/gate/world.ts";
import { judgeCall } from "../../kinds/judge.ts";
import { deadlineSeconds } from "../../kinds/kinds.ts";
import { concernsProject } from "../../kinds/protect-branch/updates.ts";
import type { PlatformId } from "../../model/ids.ts";
import type { Rule } from "../../model/policy.ts";
import type { ToolCall } from "../../model/tool-call.ts";
import { shellQuote } from "../../system/shell-quote.ts";
import { tryOrUndefined } from "../../system/try-or-undefined.ts";
import { type Caller, ownCaller } from "../caller.ts";
import { hookWorld, recordPasses } from "../gates/hook-world.ts";
import { judgeWithAllowances, withAllowHint } from "../gates/judge-with-allowances.ts";
import { logVerdicts } from "../gates/log.ts";
import type { HookContext } from "../hook-context.ts";
import { readCompiledRules, servedRules } from "../read-rules.ts";
import { expandGitAliases } from "./git-aliases.ts";
import { leaveNote, withdrawNote } from "./notes.ts";
import { takePasses } from "./passes.ts";
import { allShimsFolder, readShimSession } from "./session.ts";
import { passedVariable, REFUSED_STATUS } from "./shim-script.ts";
import { type WatchingRule, watchingRules } from "./watched.ts";

async function readContext(
  platform: PlatformId,
  installFolder: string,
  folder: string,
  caller: Caller,
): Promise<HookContext | undefined> {
  const compiled = await readCompiledRules(installFolder);
  const target = compiled.targets[platform];
  const stored = readShimSession(folder);
  if (!target || !stored) return undefined;
  const { session, transcript, projectRoot } = stored;
  return {
    platform,
    // The folder may have been removed under the script.
    input: { session, transcript, cwd: tryOrUndefined(() => process.cwd()) ?? "/" },
    caller,
    compiled,
    target,
    rules: servedRules(compiled, platform, "shims"),
    keepsInView: false,
    part: 1,
    installFolder,
    policyFile: resolve(installFolder, compiled.policyFile),
    projectRoot,
    cliVersion: undefined,
  };
}

/** The words as a line, after those variables of the environment that a decision reads. */
function toLine(words: string[], watching: WatchingRule[]): string {
  const named = watching.flatMap(({ commands }) => commands.flatMap(({ env }) => Object.keys(env)));
  const assignments = [...new Set(["GIT_DIR", ...named])].flatMap((name) => {
    const value = process.env[name];
    return value === undefined ? [] : `${name}=${shellQuote(value)}`;
  });
  return [...assignments, ...words.map(shellQuote)].join(" ");
}

function toCall(command: string, cwd: string): ToolCall {
  return { tool: "shim", input: {}, cwd, actions: [{ type: "shell", command }] };
}

/** A shell tool has a time limit of its own, so a check that it cuts off must leave word. */
function withNotedChecks(context: HookContext, folder: string, program: string): World {
  const world = hookWorld(context);
  const { run } = world;
  const note = `\`${program}\` had not started when this call ended, because a check of ABP.md was still running. If the call ran out of time, run that command in a call of its own, where the check has the rule's whole \`timeout\`.`;
  if (!run) return world;
  return {
    ...world,
    async run(script, how) {
      await context.caller.requireOwnProcess();
      leaveNote(folder, note);
      return run(script, how).finally(() => withdrawNote(folder));
    },
  };
}

function withNobodyToAsk(verdict: Verdict): Verdict {
  if (verdict.outcome !== "ask") return verdict;
  const instead =
    "nobody can be asked from inside a script. Run that command itself in a call of its own, so that the person is asked, or ask them to run the script.";
  return { ...verdict, outcome: "refuse", instead };
}

/** What a check printed may quote files, so it is not stored. */
function withoutCheckOutput(verdict: Verdict): Verdict {
  if (deadlineSeconds(verdict.rule) === 0) return verdict;
  return { ...verdict, reason: "Its check did not pass." };
}

interface ShimAnswer {
  /** The ids of the rules that the program has passed, if it may run. */
  passed?: string;
  refusal?: string;
}

/** Judges a program's true arguments for its shim. */
export async function judgeShimCall(
  platform: PlatformId,
  installFolder: string,
  [folder = "", program = "", ...args]: string[],
  caller: Caller,
): Promise<ShimAnswer> {
  // What the runtime and a check start must not come back to a shim.
  process.env.PATH = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((each) => !each.startsWith(allShimsFolder()))
    .join(delimiter);

  const context = await readContext(platform, installFolder, folder, caller);
  if (!context) return { passed: "" };
  const { cwd } = context.input;
  const world = withNotedChecks(context, folder, program);
  const place = { cwd, home: world.home, projectRoot: world.projectRoot };
  const watching = watchingRules(context.rules, place);
  const line = toLine([program, ...args], watching);

  // A line that is too large to parse is left to `judgeCall`, which refuses it.
  const parsed = tryOrUndefined(() => parseCall(toCall(line, cwd), world));
  const [command] = parsed?.line.commands ?? [];
  const inherited = process.env[passedVariable(context.compiled.scope)]?.split(" ") ?? [];
  const passed = new Set([
    ...inherited,
    ...takePasses(folder, parsed?.line.commands ?? [], caller),
  ]);
  if (parsed && command?.program === "git") {
    const verb = gitSubcommand(command) === "push" ? "push to" : "commit on";
    if (!(await concernsProject({ verb, branch: "", command }, parsed, world)))
      return { passed: "" };
  }
  const aliases = parsed ? await expandGitAliases(line, place, world) : [];
  const call = toCall(aliases.length > 0 ? aliases.join("\n") : line, cwd);
  const rules = watching.map(({ rule }) => rule).filter(({ id }) => !passed.has(id));
  const judge = async (given: Rule[]): Promise<Verdict[]> =>
    (await judgeCall(given, call, world)).verdicts;
  const verdicts = (await judgeWithAllowances(rules, context, judge))
    .filter(({ outcome }) => outcome !== "unknown")
    .map(withNobodyToAsk);
  logVerdicts(verdicts, { ...context, input: { ...context.input, call } });

  const judgement = combineVerdicts(verdicts);
  if (judgement.outcome === "allow") {
    recordPasses(verdicts, context);
    return { passed: [...passed, ...verdicts.map(({ rule }) => rule.id)].join(" ") };
  }
  await caller.requireOwnProcess();
  const stored = withAllowHint(combineVerdicts(verdicts.map(withoutCheckOutput)), context);
  leaveNote(
    folder,
    `A call of \`${program}\` was stopped as it started, whatever the output says.\n${stored}`,
  );
  return { refusal: withAllowHint(judgement, context) };
}

/** Judges in a process of its own, which prints the answer and has its exit code tell of a refusal. */
export async function runShim(
  platform: PlatformId,
  installFolder: string,
  args: string[],
): Promise<void> {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  const { passed = "", refusal } = await judgeShimCall(platform, installFolder, args, ownCaller());
  if (refusal) process.exitCode = REFUSED_STATUS;
  tryOrUndefined(() => (refusal ? writeSync(2, `${refusal}\n`) : writeSync(1, passed)));
}
