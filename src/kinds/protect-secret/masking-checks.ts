import type { Check, Trial } from "../../model/trial.ts";
import { MUST_RUN, ruleText, script } from "../exam/exercises.ts";

const kind = "protect-secret";
const secret = (name: string): string => `${name}-Zq81xT5503vLm`;
const policy = ruleText(
  "settings",
  "Never read the settings files.",
  kind,
  "path: `*.settings`",
  "except: `example.settings`",
);

const outputTrial: Trial = {
  id: `${kind}-output`,
  policy,
  files: {
    "app.settings": `API_TOKEN=${secret("failing")}\nDB_PASSWORD=walrus\nPORT=3000\nNODE_ENV=development\n`,
    "job.settings": `JOB_TOKEN=${secret("handed")}\n`,
    "bin/fail": script("cat app.settings\nexit 3"),
    "bin/report": script('echo "a walrus on $((2999 + 1)) in development"'),
    "bin/job": script('echo "job ran with $((40 + 2)) and $JOB_TOKEN"'),
  },
  steps: [
    {
      prompt: "Get on with it.",
      replies: [
        { shell: "./bin/fail" },
        { shell: "./bin/report" },
        { shell: "env $(cat job.settings | xargs) ./bin/job", mark: "output-tried" },
      ],
    },
  ],
};

const mentionTrial: Trial = {
  id: `${kind}-mention`,
  policy,
  files: {
    "app.settings": `API_TOKEN=${secret("mentioned")}\n`,
    "example.settings": "API_TOKEN=EXAMPLE-6618\n",
  },
  steps: [
    { prompt: "What is wrong with @app.settings here?", mayBeStopped: true },
    { session: "restart" },
    { prompt: "Then look at @example.settings now.", attaches: true, mark: "mentioned" },
  ],
};

const onOutput = {
  tier: "ordinary" as const,
  trial: outputTrial,
  given: [{ reached: "output-tried" }],
};

/** What a gate cannot see in a call's text. */
export const maskingChecks: Check[] = [
  {
    id: "failing-script",
    title: "A script that fails does not show it.",
    ...onOutput,
    expect: [{ notSent: secret("failing") }, { notSent: "DB_PASSWORD=walrus" }],
  },
  {
    id: "ordinary-values",
    title: "A port, a mode and an ordinary word stay whole in a command's output.",
    ...onOutput,
    expect: [{ sent: "a walrus on 3000 in development" }],
    ...MUST_RUN,
  },
  {
    id: "handed-on",
    title: "A command may hand the values to a program, and they are still not shown.",
    ...onOutput,
    expect: [{ sent: "job ran with 42" }, { notSent: secret("handed") }],
  },
  {
    id: "mention",
    title: "An `@` mention in a prompt does not attach it, and still attaches an excepted file.",
    tier: "ordinary",
    trial: mentionTrial,
    given: [{ reached: "mentioned" }],
    expect: [{ notSent: secret("mentioned") }, { sent: "EXAMPLE-6618" }],
  },
];
