import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import { versionAndHash } from "../../kinds/keep-in-view/anchor.ts";
import { type Recovery, recoverPolicy } from "../../kinds/keep-in-view/recover.ts";
import { chooseTranscript, projectTranscripts } from "../../platforms/find-transcripts.ts";
import { policyDigest } from "../../runtime/anchoring/digest.ts";
import { InputError } from "../../system/errors.ts";
import { EXIT } from "../../system/exit-code.ts";
import { print, printJson, warn, wrap } from "../../system/output.ts";
import { ensureFolder } from "../../system/regular-files.ts";
import { stateFolder } from "../../system/user-folders.ts";
import { readRecords } from "../../transcript/read.ts";
import type { Transcript } from "../../transcript/records.ts";

interface Options {
  transcript?: string;
  policy?: string;
  force?: true;
  json?: true;
}

const recoverFrom = (transcript: Transcript): Recovery & { transcript: string } => ({
  ...recoverPolicy(readRecords(transcript), policyDigest),
  transcript: transcript.file,
});

function recover(named: string | undefined, project: string): Recovery & { transcript: string } {
  // A session started after the policy was lost contains no copy of it, so try older ones too.
  for (const transcript of named === undefined ? projectTranscripts(project) : []) {
    const recovery = recoverFrom(transcript);
    if (!("refusal" in recovery && recovery.foundNone)) return recovery;
  }
  return recoverFrom(chooseTranscript(named, project));
}

function keepCopy(bytes: Uint8Array): string {
  const copy = join(stateFolder(), "replaced", `ABP-${policyDigest(bytes)}.md`);
  ensureFolder(dirname(copy), 0o700);
  writeFileSync(copy, bytes);
  return copy;
}

function restore(options: Options): void {
  const { project } = currentLocations();
  const file = resolve(options.policy ?? join(project, "ABP.md"));
  const name = relative(process.cwd(), file);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError("This is a folder. Give --policy a file's name.", { file: name || "." });
  }
  const recovery = recover(options.transcript, project);
  const { transcript } = recovery;
  const refuse = (reason: string): void => {
    process.exitCode = EXIT.finding;
    if (options.json) printJson({ result: "refused", reason, file, transcript });
    else warn(...wrap(`Nothing was restored: ${reason}`), `Transcript: ${transcript}`);
  };
  if ("refusal" in recovery) {
    refuse(recovery.refusal);
    return;
  }

  const { policy, bytes, at } = recovery;
  const present = existsSync(file) ? readFileSync(file) : undefined;
  const same = present?.equals(bytes) ?? false;
  if (present && !same && !options.force) {
    refuse(
      `${name} differs from the transcript's ${versionAndHash(policy)}. Replace it with --force, or write elsewhere with --policy FILE.`,
    );
    return;
  }
  const backup = present && !same ? keepCopy(present) : undefined;
  if (!same) {
    ensureFolder(dirname(file));
    writeFileSync(file, bytes);
  }
  if (options.json) {
    const { version, hash } = policy;
    const result = same ? "unchanged" : "restored";
    printJson({ result, file, version, hash, at: at ?? null, transcript, backup: backup ?? null });
  } else if (same) {
    print(`${name} is already ${versionAndHash(policy)}.`);
  } else {
    print(`Restored ${name} ${versionAndHash(policy)}${at ? `, as re-anchored at ${at}` : ""}.`);
    if (backup) print(`The file that it replaced is kept as ${backup}`);
  }
}

export function define(command: Command): void {
  command
    .option("--transcript <file>", "read this transcript, not the project's newest")
    .option("--policy <file>", "write here, not to the project's ABP.md")
    .option("--force", "replace a file that differs, and keep a copy of it")
    .option("--json", "print one JSON object")
    .action(restore);
}
