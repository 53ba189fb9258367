import { existsSync } from "node:fs";
import { policyHash } from "../policy/hash.ts";
import { type LoadedPolicy, loadPolicy } from "../policy/load.ts";
import { type Finding, finding } from "./finding.ts";
import { errorToFinding, type Install, reinstallAdvice } from "./installs.ts";

/**
 * The policy's hash as it is, with LF and with CRLF, since Git may convert line ends in a clone.
 */
function hashesForAnyLineEnding({ bytes, policy }: LoadedPolicy): string[] {
  const text = Buffer.from(bytes).toString("latin1");
  const flipped = ["\n", "\r\n"].map((end) => Buffer.from(text.replace(/\r?\n/g, end), "latin1"));
  return [policy.hash, ...flipped.map(policyHash)];
}

/** Checks the policy file, and lists the installs that were made from its current contents. */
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
    const hashes = hashesForAnyLineEnding(loaded);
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
      findings: [
        errorToFinding("policy-invalid", error, file, "Mend the policy, then install it."),
      ],
      current: [],
    };
  }
}
