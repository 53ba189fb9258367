import { basename, join, resolve } from "node:path";
import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import { ruleWordings } from "../../kinds/keep-in-view/verbatim.ts";
import { openTranscript, projectTranscripts } from "../../platforms/find-transcripts.ts";
import { type LoadedPolicy, loadPolicy } from "../../policy/load.ts";
import { auditPage } from "../../reports/audit/audit-page.ts";
import { auditCompactions } from "../../reports/audit/compactions.ts";
import { auditFigures } from "../../reports/audit/figures.ts";
import { writeAtomically } from "../../system/atomic-write.ts";
import { print, printJson, wrap } from "../../system/output.ts";
import { pluralize } from "../../system/pluralize.ts";
import { stateFolder } from "../../system/user-folders.ts";
import { fileNameFor } from "../../transcript/state-file.ts";
import { auditText } from "../audit-text.ts";
import { type SharedFlags, withFlags } from "../flags.ts";
import { checkedHtmlName } from "../html-flag.ts";
import { hasPolicy, policyFileFromFlags } from "../policy-file.ts";

interface Options extends SharedFlags {
  transcript?: string;
  html?: string;
}

function leadText(transcripts: number, loaded: LoadedPolicy | undefined): string {
  const read = `Read ${pluralize(transcripts, "transcript")}`;
  if (!loaded) return `${read}. There is no ABP.md: name a list of rules with --policy FILE.`;
  const { rules, hash } = loaded.policy;
  return `${read}, against the ${pluralize(rules.length, "rule")} that ${basename(loaded.file)} (#${hash}) holds today.`;
}

function audit(options: Options): void {
  const { project } = currentLocations();
  const loaded = hasPolicy(options) ? loadPolicy(policyFileFromFlags(options)) : undefined;
  const rules = loaded ? ruleWordings(loaded.policy) : [];
  const transcripts =
    options.transcript === undefined
      ? [...projectTranscripts(project)]
      : [openTranscript(options.transcript)];
  const compactions = auditCompactions(transcripts, rules);
  const figures = auditFigures(compactions);
  const lead = leadText(transcripts.length, loaded);

  const defaultReport = join(stateFolder(), "reports", `audit-${fileNameFor(project)}.html`);
  const report =
    compactions.length > 0 || options.html ? resolve(options.html ?? defaultReport) : null;
  if (report) writeAtomically(report, auditPage(figures, rules, lead));

  if (options.json) printJson({ compactions, transcripts: transcripts.length, report });
  else if (compactions.length > 0)
    print(...auditText(figures, rules.length, lead), `Report: ${report}`);
  else if (transcripts.length > 0) print(...wrap(`${figures.headline}. ${lead}`));
  else print(...wrap(`No transcript of ${project} was found. Name one with --transcript FILE.`));
}

export function define(command: Command): void {
  withFlags(command, "policy", "json")
    .option("--transcript <file>", "read this transcript, not all of the project's")
    .option("--html <file.html>", "write the report here, not in the state folder", checkedHtmlName)
    .action(audit);
}
