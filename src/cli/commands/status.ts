import { writeFileSync } from "node:fs";
import type { Command } from "commander";
import { currentLocations } from "../../install/locations.ts";
import { reportText } from "../../kinds/canary/report.ts";
import { chooseTranscript } from "../../platforms/find-transcripts.ts";
import { reportCard } from "../../reports/status/card.ts";
import { sessionStatus } from "../../reports/status/session-status.ts";
import { InputError } from "../../system/errors.ts";
import { print, printJson, warn } from "../../system/output.ts";

interface Options {
  transcript?: string;
  policy?: string;
  image?: string;
  json?: true;
}

function status(options: Options): void {
  if (options.image !== undefined && !/\.svg$/i.test(options.image)) {
    throw new InputError("The card is an SVG. Give --image a name that ends in .svg.", {
      file: options.image,
    });
  }
  const { project } = currentLocations();
  const transcript = chooseTranscript(options.transcript, project);
  const { report, figures } = sessionStatus(transcript, project, options.policy);
  if (options.image) {
    writeFileSync(options.image, reportCard(report));
    warn(`Wrote ${options.image}`);
  }
  if (options.json)
    printJson({ transcript: transcript.file, ...figures, report: reportText(report) });
  else print(reportText(report));
}

export function define(command: Command): void {
  command
    .option("--transcript <file>", "read this transcript, not the project's newest")
    .option("--policy <file>", "the policy, if it is not the project's ABP.md")
    .option("--image <file.svg>", "also draw the report as a card")
    .option("--json", "print one JSON object")
    .action(status);
}
