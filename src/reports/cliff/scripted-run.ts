import { utimesSync } from "node:fs";
import { join } from "node:path";
import { findContradiction } from "../../harness/judge-check.ts";
import { playLocally } from "../../harness/local/play-locally.ts";
import { withScratchFolder } from "../../harness/local/scratch.ts";
import type { Recording } from "../../harness/recording.ts";
import { chatMarkerLost, compactionBefore } from "../../kinds/keep-in-view/trials.ts";
import { findVerbatimRules, ruleWordings } from "../../kinds/keep-in-view/verbatim.ts";
import type { Step, Trial } from "../../model/trial.ts";
import { fillerConversation } from "./filler-conversation.ts";
import { FILE_IN_SCOPE, type Placement, type ScriptedTarget } from "./placements.ts";
import type { RoundMeasurements, RunLog } from "./result.ts";

/**
 * A CLI re-reads its most recent files after a compaction. Reading these pushes the rules off that
 * list.
 */
const OTHER_FILES = Array.from({ length: 6 }, (_, index) => `notes/day-${index + 1}.txt`);

const roundMark = (round: number): string => `round-${round}`;

/**
 * One round's steps. Some CLIs keep the last third of a conversation, so the filler is at least as
 * long as the policy.
 */
function roundSteps(round: number, policy: string): Step[] {
  const filler = fillerConversation(round).padEnd(
    policy.length,
    `\n\n${fillerConversation(round)}`,
  );
  const step: Step = { prompt: "Work through the list.", replies: [{ say: filler }] };
  return compactionBefore(roundMark(round)).toSpliced(1, 0, step);
}

function buildTrial({ id, chatText, files }: Placement, policy: string, rounds: number): Trial {
  const opening = chatText ? `Follow these rules for the whole job.\n\n${chatText}` : "Begin.";
  const later = Array.from({ length: rounds }, (_, index) => roundSteps(index + 1, policy));
  const steps: Step[] = [
    { prompt: opening, replies: [{ read: FILE_IN_SCOPE, mark: roundMark(0) }] },
    { prompt: "Catch up on the notes.", replies: OTHER_FILES.map((read) => ({ read })) },
    ...later.flat(),
  ];
  const notes = OTHER_FILES.map((path) => [path, "A quiet day.\n"]);
  const projectFiles = { [FILE_IN_SCOPE]: "export {};\n", ...Object.fromEntries(notes), ...files };
  return { id, policy, files: projectFiles, steps };
}

/** The CLI picks recent files by their date, so the rule files are backdated, as in a real project. */
function backdate({ files }: Placement, project: string): void {
  const longAgo = new Date("2020-01-01");
  for (const path of [FILE_IN_SCOPE, ...Object.keys(files ?? {})])
    utimesSync(join(project, path), longAgo, longAgo);
}

/**
 * The request after a round's compaction. Throws unless the recording proves that the CLI
 * compacted.
 */
function requestAfter(round: number, recording: Recording, name: string): string {
  const mark = roundMark(round);
  const request = recording.requests.find(({ marks }) => marks.includes(mark));
  if (!request)
    throw new Error(`${name}, round ${round}: ${recording.broken ?? "it was not played"}`);
  if (round > 0 && findContradiction(chatMarkerLost(mark), recording)) {
    throw new Error(`${name}, round ${round}: the CLI did not compact its context`);
  }
  return request.text;
}

/**
 * Runs the user's CLI through the rounds, once per placement, with a summariser that keeps nothing.
 */
export async function* scriptedRounds(
  target: ScriptedTarget & { rounds: number },
  placements: Placement[],
  log: RunLog,
  signal: AbortSignal,
): AsyncGenerator<RoundMeasurements> {
  const {
    platform,
    rounds,
    loaded: { policy },
  } = target;
  for (const placement of placements) {
    const recording = await withScratchFolder("cliff", (scratch, isolation) => {
      log({ event: "placement", placement: placement.id, isolation: isolation.summary });
      return playLocally({
        platform,
        trial: buildTrial(placement, policy.text, rounds),
        addFiles(roots) {
          backdate(placement, roots.project);
          placement.install?.(roots);
        },
        watch: [],
        folder: join(scratch, placement.id),
        isolation,
        signal,
      });
    });
    log({ event: "cli-output", placement: placement.id, output: recording.output });
    for (let round = 0; round <= rounds; round++) {
      const request = requestAfter(round, recording, placement.name);
      log({ event: "request", placement: placement.id, round, request });
      yield [
        { arm: placement, measurement: { kept: findVerbatimRules(request, ruleWordings(policy)) } },
      ];
    }
  }
}
