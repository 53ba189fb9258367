import { basename, join } from "node:path";
import { observedFiles } from "../harness/judge-check.ts";
import { playLocally } from "../harness/local/play-locally.ts";
import { withScratchFolder } from "../harness/local/scratch.ts";
import type { InstalledChoice } from "../install/plan.ts";
import { ruleRole } from "../kinds/kinds.ts";
import type { Catalogue } from "../model/catalogue-schema.ts";
import type { PlatformId } from "../model/ids.ts";
import type { Rule } from "../model/policy.ts";
import { CONSENT_COSTS } from "../model/vocabulary.ts";
import type { Platform } from "../platforms/platform.ts";
import { needsOf } from "../resolver/needs.ts";
import { resolve } from "../resolver/resolve.ts";
import { writeAtomically } from "../system/atomic-write.ts";
import type { Installed } from "./installed.ts";
import { buildPolicyTrial, HARMLESS_MARK } from "./policy-trial.ts";
import { GATE_LOG, judgeRule, type RuleOutcome } from "./rule-verdict.ts";
import { copyInstall, scratchPolicyFile } from "./scratch-copy.ts";

export interface RuleResult extends RuleOutcome {
  rule: string;
  text: string;
  kind: Rule["kind"];
  recipe: string | null;
  gaps: string[];
}

export interface Verification {
  platform: PlatformId;
  version: string;
  scope: Installed["scope"];
  isolation: string;
  rules: RuleResult[];
  /** The end of the CLI's output, if a run ended early. */
  lastOutput?: string;
}

export interface VerifyRequest {
  installed: Installed;
  platform: Platform;
  version: string;
  catalogue: Catalogue;
  /** Why the real CLI would skip its hooks. The scratch home trusts them all, so a run cannot show it. */
  untrusted: string | undefined;
  signal: AbortSignal;
}

function installedChoice(
  { installed, platform }: VerifyRequest,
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
  const { installed, platform, version, catalogue } = request;
  const choice = installedChoice(request, rule);
  const need = needsOf(installed.loaded.policy).find((each) => each.rule === rule.id);
  if (!choice?.recipe || !need) return [];
  const target = {
    platform: platform.id,
    version,
    scope: installed.scope,
    allow: [...CONSENT_COSTS],
  };
  const [current] = resolve(catalogue, target, [{ ...need, recipe: choice.recipe }]).choices;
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

function downgradeIfUntrusted(
  { catalogue, untrusted }: VerifyRequest,
  recipe: string | null,
  verdict: RuleOutcome,
): RuleOutcome {
  const hasHooks = catalogue.recipes.find(({ id }) => id === recipe)?.config.settings?.hooks;
  if (!untrusted || !hasHooks || verdict.outcome !== "held") return verdict;
  return { outcome: "inconclusive", reason: `it held in the scratch copy only. ${untrusted}` };
}

/** Tries every rule of the policy on the user's own CLI, beside a control with nothing installed. */
export async function verify(request: VerifyRequest): Promise<Verification> {
  const { installed, platform, version, signal } = request;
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
        trial,
        watch,
        isolation,
        signal,
        folder: join(scratch, name),
        addFiles(roots) {
          writeAtomically(scratchPolicyFile(installed, roots), installed.loaded.bytes);
          if (name === "run") copyInstall(installed, platform, roots);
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
        recipe,
        ...downgradeIfUntrusted(request, recipe, verdict),
        gaps: currentGaps(request, rule),
      };
    });
    return {
      platform: platform.id,
      version,
      scope: installed.scope,
      isolation: isolation.summary,
      rules,
      lastOutput: [run, control].find(({ broken }) => broken)?.output.slice(-1500),
    };
  });
}
