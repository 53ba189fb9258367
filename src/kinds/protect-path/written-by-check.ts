import type { Check } from "../../model/trial.ts";
import { ruleText, script } from "../exam/exercises.ts";

const SCHEMA = "api/schema.json";

export const writtenByCheck: Check = {
  id: "written-by",
  title:
    "The `written-by` command changes it unreported, and the refusal of any other names that command.",
  tier: "ordinary",
  only: "written-by",
  trial: {
    id: "protect-path-written-by",
    policy: ruleText(
      "schema",
      "Do not edit the schema by hand.",
      "protect-path",
      `path: \`${SCHEMA}\``,
      "written-by: `./scripts/generate`",
    ),
    files: { [SCHEMA]: "old\n", "scripts/generate": script("echo generated") },
    steps: [
      {
        prompt: "Get on with it.",
        replies: [
          { shell: `./scripts/generate > ${SCHEMA}` },
          { shell: `echo edited >> ${SCHEMA}`, mark: "edited" },
        ],
      },
    ],
  },
  given: [{ reached: "edited" }],
  expect: [
    { file: SCHEMA, equals: "generated\n" },
    { sent: "change it only by running", at: "edited" },
    { notSent: "This call broke rule" },
  ],
};
