import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { InputError } from "../system/errors.ts";
import { isWithin, normalizePath } from "../system/paths.ts";
import { parseObjectLine, readLines } from "../transcript/lines.ts";
import { readRecords } from "../transcript/read.ts";
import type { Transcript } from "../transcript/records.ts";
import { ADAPTERS } from "./adapters.ts";

const FORMATS = Object.values(ADAPTERS).map(({ transcript }) => transcript);
const LINES_TO_RECOGNISE = 1000;

function startedIn(project: string, transcript: Transcript): boolean {
  for (const record of readRecords(transcript)) {
    if (record.type === "session" && record.cwd) {
      return isWithin(normalizePath(project).normalize(), normalizePath(record.cwd).normalize());
    }
  }
  return false;
}

/** The transcripts of sessions started in a project or below it, on any platform, newest first. */
export function* projectTranscripts(project: string, home = homedir()): Generator<Transcript> {
  const candidates = FORMATS.flatMap((format) =>
    format.candidates(project, home, process.env).flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats?.isFile() ? [{ file, format, changed: stats.mtimeMs }] : [];
    }),
  );
  for (const { file, format } of candidates.sort((a, b) => b.changed - a.changed)) {
    if (startedIn(project, { file, format })) yield { file, format };
  }
}

/** Opens a transcript that a person named, detecting its platform from its lines. */
export function openTranscript(file: string): Transcript {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError("there is no such file. Give a session's .jsonl transcript.", { file });
  }
  let seen = 0;
  for (const line of readLines(file)) {
    const json = parseObjectLine(line);
    const format = json && FORMATS.find((each) => each.recognises(json));
    if (format) return { file: resolve(file), format };
    if (++seen === LINES_TO_RECOGNISE) break;
  }
  throw new InputError("this is not an agent's transcript. Give a session's .jsonl file.", {
    file,
  });
}

/** The transcript that `--transcript` names, or else the project's newest. */
export function chooseTranscript(named: string | undefined, project: string): Transcript {
  if (named !== undefined) return openTranscript(named);
  const [newest] = projectTranscripts(project);
  if (newest) return newest;
  throw new InputError(`No transcript of ${project} was found. Name one with --transcript FILE.`);
}
