import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { currentLocations, installFolderFor } from "../../install/locations.ts";
import {
  buildReport,
  type Report,
  type ReportRow,
  recordedReanchors,
} from "../../kinds/canary/report.ts";
import { TALLY, type Tally } from "../../kinds/canary/tally.ts";
import { judgesAgent } from "../../kinds/kinds.ts";
import type { Policy } from "../../model/policy.ts";
import { SCOPES, type Scope } from "../../model/vocabulary.ts";
import { loadPolicy } from "../../policy/load.ts";
import { countRules } from "../../runtime/anchoring/count-rules.ts";
import { stringAt } from "../../system/json.ts";
import { tryReadJson } from "../../system/json-file.ts";
import { pluralize } from "../../system/pluralize.ts";
import { foldTranscript } from "../../transcript/cached-fold.ts";
import type { Transcript } from "../../transcript/records.ts";

export interface SessionStatus {
  report: Report;
  /** The report's numbers, for `--json`. One that the transcript lacks is null. */
  figures: Record<string, unknown>;
}

/**
 * Warnings that the hooks cannot give themselves: that they are not running, or that the policy
 * file is changed or missing.
 */
function warningRows(tally: Tally, onDisk: Policy | undefined): ReportRow[] {
  const { policy, prompts, promptsSinceHook } = tally;
  const rows: [string, string][] = [];
  if (promptsSinceHook === undefined && prompts > 0) rows.push(["hooks", "none on record"]);
  if (promptsSinceHook) rows.push(["hooks", `silent for ${pluralize(promptsSinceHook, "prompt")}`]);
  if (policy && onDisk && onDisk.hash !== policy.hash) {
    rows.push(["policy file", `is now #${onDisk.hash}`]);
  }
  if (policy && !onDisk) rows.push(["policy file", "missing: run restore"]);
  return rows.map(([label, value]) => ({ label, value, alarming: true }));
}

/** The scope of the narrowest install of this policy file. A managed one lies beside its policy. */
function findScope(policyFile: string, project: string): Scope {
  const locations = { ...currentLocations(), project };
  const folders: Record<Scope, string> = {
    project: installFolderFor("project", locations),
    user: installFolderFor("user", locations),
    managed: dirname(policyFile),
  };
  const found = SCOPES.find((scope) => {
    const compiled = tryReadJson(join(folders[scope], "rules.json"));
    const named = [stringAt(compiled, "policyFile") ?? "", "ABP.md"];
    const isOwn = named.some((name) => resolve(folders[scope], name) === policyFile);
    return isOwn && stringAt(compiled, "scope") === scope;
  });
  return found ?? "project";
}

/** The report on a transcript's session, compared with the current policy file. */
export function sessionStatus(
  transcript: Transcript,
  project: string,
  namedPolicy?: string,
): SessionStatus {
  const tally = foldTranscript(transcript, TALLY);
  const file = namedPolicy ?? resolve(project, tally.policy?.name ?? "ABP.md");
  const onDisk = namedPolicy || existsSync(file) ? loadPolicy(resolve(file)).policy : undefined;
  const policy = tally.policy ?? (onDisk && { ...onDisk, name: file });
  const rules = onDisk?.rules.filter(judgesAgent) ?? [];
  const where = {
    session: tally.session,
    scope: findScope(resolve(file), project),
    projectRoot: project,
  };
  const ruleRows = countRules(rules, where, (fold) => foldTranscript(transcript, fold));
  return {
    report: buildReport(policy, tally, [...ruleRows, ...warningRows(tally, onDisk)]),
    figures: {
      policy: policy ? { version: policy.version, hash: policy.hash } : null,
      hashOnDisk: onDisk?.hash ?? null,
      prompts: tally.prompts,
      promptsSinceHook: tally.promptsSinceHook ?? null,
      compactions: tally.compactions,
      reanchors: recordedReanchors(tally) ?? null,
      tokensBefore: tally.lastCompaction?.tokensBefore ?? null,
      tokensAfter: tally.lastCompaction?.tokensAfter ?? null,
      contextTokens: tally.contextTokens ?? null,
      cost: tally.cost
        ? { usd: tally.cost.usd, promptsAgo: tally.prompts - tally.cost.atPrompt }
        : null,
      misses: tally.misses,
    },
  };
}
