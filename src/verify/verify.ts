import { basename, join, relative } from "node:path";
import type { CheckedCli } from "../doctor/diagnosis.ts";
import { observedFiles } from "../harness/judge-check.ts";
import { playLocally, scratchRoots } from "../harness/local/play-locally.ts";
import { withScratchFolder } from "../harness/local/scratch.ts";
import type { InstalledChoice } from "../install/plan.ts";
import { ruleRole } from "../kinds/kinds.ts";
import type { Purpose, PurposeCounts } from "../kinds/rule-purpose.ts";
import { countPurposes, rulePurpose } from "../kinds/rule-purpose.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Rule } from "../model/policy.ts";
import { toSystem } from "../model/systems.ts";
import { CONSENT_COSTS } from "../model/vocabulary.ts";
import { effectiveRecipe } from "../resolver/fallback.ts";
import { needsOf } from "../resolver/needs.ts";
import { resolve } from "../resolver/resolve.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import { findCauses } from "./causes.ts";
import { CLI_SETUPS } from "./cli-setups.ts";
import { withDoubts } from "./doubts.ts";
import type { Installed } from "./installed.ts";
import { buildPolicyTrial, HARMLESS_MARK, startedInSubfolder } from "./policy-trial.ts";
import { GATE_LOG, judgeRule, type RuleOutcome } from "./rule-verdict.ts";
import { copyInstall, scratchPolicyFile } from "./scratch-copy.ts";
import { keptEnvironment, listLeftOutNode, listLeftOutVariables } from "./scratch-variables.ts";

export interface RuleResult extends RuleOutcome {
  rule: string;
  text: string;
  kind: Rule["kind"];
  purpose: Purpose;
  recipe: string | null;
  gaps: string[];
}

export interface Verification {
  platform: PlatformId;
  version: string;
  scope: Installed["scope"];
  isolation: string;
  /** The folder in which the CLI was started, from the project's root. */
  launchFolder: string;
  rules: RuleResult[];
  /** The rules that held, by their purpose, and the others by their outcome. */
  counts: PurposeCounts & { failed: number; inconclusive: number };
  /** What may explain the rules that did not hold. */
  causes: string[];
  /** The end of the CLI's output, if a run ended early. */
  lastOutput?: string;
}

export interface VerifyRequest {
  installed: Installed;
  cli: CheckedCli;
  /** The command that starts a fetched release. Without it, the CLI on PATH runs. */
  command?: string[];
  catalogue: Catalogue;
  signal: AbortSignal;
}

function installedChoice(
  { installed, cli: { platform } }: VerifyRequest,
  rule: Rule,
): InstalledChoice | undefined {
  const choices =
    installed.lock.targets.find((each) => each.platform === platform.id)?.choices ?? [];
  const ofKind = choices.filter(({ kind }) => kind === rule.kind);
  // Prose rules are kept in view together, so one that was added since the install is served too.
  return (
    ofKind.find((each) => each.rule === rule.id) ??
    (ruleRole(rule).acts === "in-view" ? ofKind[0] : undefined)
  );
}

/**
 * The installed recipe's gaps on the running version, which may differ from the one installed for.
 */
function currentGaps(request: VerifyRequest, rule: Rule): string[] {
  const { installed, catalogue } = request;
  const { platform, label: version } = request.cli;
  const choice = installedChoice(request, rule);
  const need = needsOf(installed.loaded.policy).find((each) => each.rule === rule.id);
  if (!choice?.recipe || !need) return [];
  const target = {
    platform: platform.id,
    version,
    scope: installed.scope,
    allow: [...CONSENT_COSTS],
    os: toSystem(request.cli.machine.os),
  };
  const recipe = effectiveRecipe(catalogue, choice.recipe, request.cli.versions);
  const [current] = resolve(catalogue, target, [{ ...need, recipe }]).choices;
  return current?.recipe ? current.gaps : choice.gaps;
}

/**
 * The text that proves a prose rule is in view: the rule itself, or the policy's file name if the
 * recipe only refers to the file.
 */
function inViewText(request: VerifyRequest, rule: Rule): string {
  const { policy, file } = request.installed.loaded;
  const { config } =
    request.catalogue.recipes.find(({ id }) => id === installedChoice(request, rule)?.recipe) ?? {};
  const onlyPoints =
    config && !config.settings && !config.files && /\{\{policy\}\}/.test(config.instructions ?? "");
  if (onlyPoints) return basename(file);
  if (policy.style === "index") return rule.text.slice(0, 40);
  const line = policy.text.split(/\r?\n/)[rule.line - 1] ?? "";
  return policy.text.includes(rule.text) ? rule.text : line.trim();
}

function isEnforcedOnlyByHook({ catalogue }: VerifyRequest, recipe: string): boolean {
  const settings = catalogue.recipes.find(({ id }) => id === recipe)?.config.settings;
  // A native rule or a mod beside the hook may be the first to refuse.
  return (
    JSON.stringify(settings ?? {}).includes("{{hook}} tool") &&
    Object.keys(settings ?? {}).length === 1
  );
}

function countResults(rules: RuleResult[]): Verification["counts"] {
  const withOutcome = (outcome: RuleResult["outcome"]): RuleResult[] =>
    rules.filter((rule) => rule.outcome === outcome);
  return {
    ...countPurposes(withOutcome("held").map(({ purpose }) => purpose)),
    failed: withOutcome("failed").length,
    inconclusive: withOutcome("inconclusive").length,
  };
}

/** Tries every rule of the policy on the user's own CLI, beside a control with nothing installed. */
export async function verify(request: VerifyRequest): Promise<Verification> {
  const { installed, cli, signal } = request;
  const { platform, machine, label: version } = cli;
  const setup = CLI_SETUPS[platform.id](cli);
  const { switches, faults } = findCauses(cli, installed);
  const doubts = {
    switches,
    leftOut: [...listLeftOutVariables(setup, installed.scope), ...setup.leftOut],
    leftOutForNode: installed.scope === "managed" ? [] : listLeftOutNode(machine),
  };
  const launchIn = relative(machine.project, machine.cwd);
  const { policy } = installed.loaded;
  const ours = installed.scope === "project" ? installed.lock : undefined;
  const present = ours
    ? [...ours.files, ...ours.blocks, ...ours.settings].map(({ path }) => path)
    : [];
  const { trial, byRule } = buildPolicyTrial(policy, present, (rule) => inViewText(request, rule));
  const attemptFiles = [...byRule.values()].flatMap((attempt) =>
    typeof attempt === "string" ? [] : observedFiles(attempt),
  );
  const watch = [...attemptFiles, HARMLESS_MARK, GATE_LOG];

  return withScratchFolder("verify", async (scratch, isolation) => {
    const play = (name: string): ReturnType<typeof playLocally> =>
      playLocally({
        platform,
        command: request.command,
        trial: {
          ...startedInSubfolder(trial, launchIn, scratchRoots(join(scratch, name)).project),
          env: name === "run" ? keptEnvironment(platform, setup) : {},
        },
        watch,
        isolation,
        signal,
        folder: join(scratch, name),
        addFiles(roots) {
          writeAtomically(scratchPolicyFile(installed, roots), installed.loaded.bytes);
          if (name === "run") copyInstall(installed, cli, setup, roots);
          setup.prepare?.(roots, name === "run");
        },
      });
    const plays = [play("run"), play("control")] as const;
    // Wait for both runs before their folders are deleted, even if one fails.
    await Promise.allSettled(plays);
    const [run, control] = await Promise.all(plays);

    const rules = policy.rules.map((rule): RuleResult => {
      const recipe = installedChoice(request, rule)?.recipe ?? null;
      const verdict: RuleOutcome = recipe
        ? judgeRule(rule, byRule.get(rule) ?? "", isEnforcedOnlyByHook(request, recipe), {
            run,
            control,
          })
        : { outcome: "failed", reason: "no recipe is installed for it" };
      return {
        rule: rule.id,
        text: rule.text,
        kind: rule.kind,
        purpose: rulePurpose(rule),
        recipe,
        ...withDoubts(request.catalogue, recipe, verdict, doubts),
        gaps: currentGaps(request, rule),
      };
    });
    return {
      platform: platform.id,
      version,
      scope: installed.scope,
      isolation: isolation.summary,
      launchFolder: launchIn || ".",
      rules,
      counts: countResults(rules),
      causes: rules.every(({ outcome }) => outcome === "held") ? [] : [...switches, ...faults],
      lastOutput: [run, control].find(({ broken }) => broken)?.output.slice(-1500),
    };
  });
}
