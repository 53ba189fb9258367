import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { packageFile } from "../../src/system/package-files.ts";
import { branchFrom } from "../support/branch.ts";
import { condaProgram } from "../support/conda-program.ts";
import { scratch } from "../support/scratch.ts";

const ACTION = parse(readFileSync(packageFile("action.yml"), "utf8"));
const POLICY = "- Do not focus tests.\n  - kind: forbid-content\n  - pattern: `\\.only\\(`\n";
const PULL_REQUEST = { GITHUB_REF: "refs/pull/1/merge", GITHUB_BASE_REF: "main" };

/** Runs the action's steps as a runner does. `context` has the values of its expressions. */
function runAction(box, context, env) {
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [
    `inputs.${name}`,
    input.default,
  ]);
  const values = { ...Object.fromEntries(defaults), ...context };
  const fill = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => values[name] ?? "");
  let output = "";
  for (const step of ACTION.runs.steps) {
    const stepEnv = Object.entries(step.env ?? {}).map(([name, value]) => [name, fill(value)]);
    const { status, stdout, stderr } = box.run(
      "bash",
      ["--noprofile", "--norc", "-eo", "pipefail", "-c", fill(step.run)],
      {
        cwd: join(box.project, fill(step["working-directory"] ?? ".")),
        env: {
          GITHUB_ACTIONS: "true",
          GITHUB_ACTION_PATH: packageFile(),
          ...env,
          ...Object.fromEntries(stepEnv),
        },
      },
    );
    output += stdout + stderr;
    if (status !== 0) return { status, output };
  }
  return { status: 0, output };
}

/** A copy of the action that is not built. Its build makes a command that logs its arguments. */
function unbuiltAction() {
  const box = scratch();
  const [action, log] = [join(box.folder, "the action"), join(box.folder, "log")];
  cpSync(packageFile("scripts"), join(action, "scripts"), { recursive: true });
  box.write(
    "../cli.cjs",
    'require("fs").appendFileSync(process.env.LOG, process.argv.slice(2).join("|") + "\\n")',
  );
  const npm =
    '#!/bin/sh\necho "npm $1" >> "$LOG"\nif [ "$1" = run ]; then mkdir dist && cp ../cli.cjs dist; fi\n';
  box.write(join(box.bin, "npm"), npm, 0o755);
  return (context, env) => {
    const { status, output } = runAction(box, context, {
      ...env,
      GITHUB_ACTION_PATH: action,
      LOG: log,
    });
    expect(status, output).toBe(0);
    return box.read(log).trim().split("\n");
  };
}

test("actionlint accepts the action, its steps and the manual's workflow", () => {
  const manual = readFileSync(packageFile("docs", "ci.md"), "utf8");
  const inputs = Object.keys(ACTION.inputs).map((name) => [name, { type: "string" }]);
  const { run } = scratch({
    "action.yml": readFileSync(packageFile("action.yml")),
    ".github/workflows/manual.yml": manual.match(/```yaml\n(.*?)```/s)[1].replace(/OWNER\S+/, "./"),
    // actionlint checks expressions only in a workflow, so the steps are put into one.
    ".github/workflows/steps.yml": stringify({
      on: { workflow_call: { inputs: Object.fromEntries(inputs) } },
      jobs: { steps: { "runs-on": "ubuntu-latest", steps: ACTION.runs.steps } },
    }),
  });
  const actionlint = join(condaProgram("actionlint", "actionlint"), "actionlint");
  expect(run(actionlint, [])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("it builds itself, and hands each input to the command as one word", () => {
  const odd = 'a "b" $(echo c); *';
  const context = { "inputs.base": odd, "inputs.claude": odd, "inputs.gemini": "latest" };
  expect(unbuiltAction()(context, PULL_REQUEST)).toEqual([
    "npm ci",
    "npm run",
    "install|--check",
    `check|--base=${odd}`,
    "doctor|--strict",
    `verify|--claude=${odd}|--gemini=latest`,
  ]);
});

test.each([
  ["a pull request", "origin/main", PULL_REQUEST, { "github.event.before": "a0b" }],
  [
    "a merge queue",
    "c0d",
    { GITHUB_REF: "refs/heads/queue" },
    { "github.event.merge_group.base_sha": "c0d" },
  ],
  [
    "a push to the default branch",
    "a0b",
    { GITHUB_REF: "refs/heads/trunk" },
    { "github.event.before": "a0b" },
  ],
  [
    "the first push",
    "origin/trunk",
    { GITHUB_REF: "refs/heads/trunk" },
    { "github.event.before": "000" },
  ],
  [
    "a push to another branch",
    "origin/trunk",
    { GITHUB_REF: "refs/heads/a" },
    { "github.event.before": "a0b" },
  ],
  [
    "a schedule",
    "HEAD",
    { GITHUB_REF: "refs/heads/trunk" },
    { "github.event.repository.default_branch": "" },
  ],
])("for %s the base is %s, and nothing is verified unasked", (_, base, env, event) => {
  const context = { "github.event.repository.default_branch": "trunk", ...event };
  expect(unbuiltAction()(context, env).slice(3)).toEqual([
    `check|--base=${base}`,
    "doctor|--strict",
  ]);
});

test("with no CLI, it passes a clean branch, and shows every fault of another", () => {
  const box = branchFrom({ "app/ABP.md": POLICY }, ({ abp, project }) => {
    const install = abp(["install", "--claude", "latest", "--yes"], { cwd: join(project, "app") });
    expect(install.status).toBe(0);
  });
  box.git("update-ref", "refs/remotes/origin/main", "main");
  const run = () => {
    const { status, output } = runAction(box, { "inputs.working-directory": "app" }, PULL_REQUEST);
    return { status, output, errors: output.match(/^::error.*/gm) ?? [] };
  };
  box.commit({ "app/a.js": "it(a)" });
  const clean = run();
  expect(clean, clean.output).toMatchObject({ status: 0, errors: [] });

  box.commit({ "app/a.js": "it.only(a)" });
  const breach = expect.stringContaining("::error file=app/a.js,line=1,");
  expect(run()).toMatchObject({ status: 1, errors: [breach] });

  box.commit({ "app/ABP.md": "- Anything goes.\n" });
  expect(run()).toMatchObject({
    status: 1,
    errors: [
      "::error::abp-recipes install failed. The log has the reason.",
      breach,
      "::error::abp-recipes doctor failed. The log has the reason.",
    ],
  });
});
