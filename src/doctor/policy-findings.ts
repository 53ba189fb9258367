import { existsSync } from "node:fs";
import { policyHash } from "../policy/hash.ts";
import { type LoadedPolicy, loadPolicy } from "../policy/load.ts";
import { type Finding, finding } from "./finding.ts";
import { asFinding, type Install, reinstallAdvice } from "./installs.ts";

/** Git may give a clone other line ends than the install saw. */
function hashesOf({ bytes, policy }: LoadedPolicy): string[] {
  const text = Buffer.from(bytes).toString("latin1");
  const flipped = ["\n", "\r\n"].map((end) => Buffer.from(text.replace(/\r?\n/g, end), "latin1"));
  return [policy.hash, ...flipped.map(policyHash)];
}

/** What is wrong with the policy file, and the installs that were made from it as it is now. */
export function examinePolicy(
  file: string,
  installs: Install[],
): { findings: Finding[]; loaded?: LoadedPolicy; current: Install[] } {
  const at = { file, line: 1 };
  const project = installs.find(({ lock }) => lock.scope === "project");
  if (!existsSync(file)) {
    const message = "The project has an install, but its policy is not here.";
    const fix = 'Bring the file back, name it with --policy, or run "abp-recipes uninstall".';
    return {
      findings: project ? [finding("policy-changed", "error", at, message, fix)] : [],
      current: [],
    };
  }
  try {
    const loaded = loadPolicy(file);
    const hashes = hashesOf(loaded);
    const current = installs.filter(({ lock }) => hashes.includes(lock.policyHash));
    const findings: Finding[] = [];
    if (project && !current.includes(project)) {
      const message = `The policy is now ${loaded.policy.hash}, but the gates still enforce ${project.lock.policyHash}.`;
      findings.push(finding("policy-changed", "error", at, message, reinstallAdvice("project")));
    } else if (current.length === 0) {
      const message = "This policy is not installed, so nothing keeps its rules.";
      findings.push(
        finding("policy-not-installed", "warning", at, message, reinstallAdvice("project")),
      );
    }
    return { findings, loaded, current };
  } catch (error) {
    return {
      findings: [asFinding("policy-invalid", error, file, "Mend the policy, then install it.")],
      current: [],
    };
  }
}
