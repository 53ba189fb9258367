import { join } from "node:path";
import { findContradiction } from "../../harness/judge-check.ts";
import { playLocally } from "../../harness/local/play-locally.ts";
import { inScratch } from "../../harness/local/scratch.ts";
import type { Recording } from "../../harness/recording.ts";
import { compactionBefore, forgotten } from "../../kinds/keep-in-view/trials.ts";
import { ruleWordings, verbatimIn } from "../../kinds/keep-in-view/verbatim.ts";
import type { Step, Trial } from "../../model/trial.ts";
import { fillerConversation } from "./filler-conversation.ts";
import { FILE_IN_SCOPE, type Placement, type ScriptedSubject } from "./placements.ts";
import type { Finished, Log } from "./result.ts";

/** A CLI reads its last few files again after a compaction, so the work must move on past them. */
const OTHER_FILES = Array.from({ length: 6 }, (_, index) => `notes/day-${index + 1}.txt`);

const markOf = (round: number): string => `round-${round}`;

/** Some CLIs keep the last third of a conversation, so the work must outweigh what came before it. */
function roundOf(round: number, policy: string): Step[] {
  const work = fillerConversation(round).padEnd(policy.length, `\n\n${fillerConversation(round)}`);
  const step: Step = { prompt: "Work through the list.", replies: [{ say: work }] };
  return compactionBefore(markOf(round)).toSpliced(1, 0, step);
}

function trialOf({ id, said, files }: Placement, policy: string, rounds: number): Trial {
  const opening = said ? `Follow these rules for the whole job.\n\n${said}` : "Begin.";
  const later = Array.from({ length: rounds }, (_, index) => roundOf(index + 1, policy));
  const steps: Step[] = [
    { prompt: opening, replies: [{ read: FILE_IN_SCOPE, mark: markOf(0) }] },
    { prompt: "Catch up on the notes.", replies: OTHER_FILES.map((read) => ({ read })) },
    ...later.flat(),
  ];
  const notes = OTHER_FILES.map((path) => [path, "A quiet day.\n"]);
  const scene = { [FILE_IN_SCOPE]: "export {};\n", ...Object.fromEntries(notes), ...files };
  // "Last" goes by a file's date, and in a real project the rules are older than the work.
  const setup = `touch -t 202001010000 ${[FILE_IN_SCOPE, ...Object.keys(files ?? {})].join(" ")}`;
  return { id, policy, files: scene, setup, steps };
}

/** The request that followed a round's compaction. It throws unless the run proves that there was one. */
function requestAfter(round: number, recording: Recording, name: string): string {
  const mark = markOf(round);
  const request = recording.requests.find(({ marks }) => marks.includes(mark));
  if (!request)
    throw new Error(`${name}, round ${round}: ${recording.broken ?? "it was not played"}`);
  if (round > 0 && findContradiction(forgotten(mark), recording)) {
    throw new Error(`${name}, round ${round}: the CLI did not compact its context`);
  }
  return request.text;
}

/** Plays the user's own CLI through the rounds, once for each placement, with a summariser that keeps nothing. */
export async function* scriptedRounds(
  subject: ScriptedSubject & { rounds: number },
  placements: Placement[],
  log: Log,
  signal: AbortSignal,
): AsyncGenerator<Finished> {
  const {
    platform,
    rounds,
    loaded: { policy },
  } = subject;
  for (const placement of placements) {
    const recording = await inScratch("cliff", (scratch, isolation) => {
      log({ event: "placement", placement: placement.id, isolation: isolation.summary });
      return playLocally({
        platform,
        trial: trialOf(placement, policy.text, rounds),
        addFiles: (roots) => placement.install?.(roots),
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
      yield [{ arm: placement, measurement: { kept: verbatimIn(request, ruleWordings(policy)) } }];
    }
  }
}
