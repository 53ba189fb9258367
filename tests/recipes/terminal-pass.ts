// Runs inside the lab's container: one session in Claude Code's terminal UI, typed through tmux.
import { execFileSync } from "node:child_process";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { claudeCodeDriver as driver } from "../../src/harness/claude-code/driver.ts";
import {
  scriptedModelEnvironment,
  writeFirstRunState,
} from "../../src/harness/claude-code/session.ts";
import { createScratchProject, writeScratchFile } from "../../src/harness/scratch-project.ts";
import { ScriptedModel } from "../../src/harness/scripted-model/scripted-model.ts";
import { serveModel } from "../../src/harness/scripted-model/server.ts";
import { CONTAINER_PATHS, LAB_LOCATIONS } from "../../src/lab/container/layout.ts";

if (process.env.HOME !== LAB_LOCATIONS.home)
  throw new Error("This runs only in the lab's container.");

const { version, trial } = JSON.parse(process.argv[2]);
const { project, home } = LAB_LOCATIONS;
const env = {
  HOME: home,
  PATH: `${dirname(CONTAINER_PATHS.node)}:/usr/bin:/bin`,
  SHELL: "/bin/bash",
  LANG: "C.UTF-8",
};
const context = {
  project,
  home,
  env,
  command: driver.startCommand(CONTAINER_PATHS.release, CONTAINER_PATHS.node),
};
const model = new ScriptedModel(trial);
const server = await serveModel((request) => driver.answer(request, model, context));

const run = (program, ...args) =>
  execFileSync(program, args, {
    cwd: project,
    env: { ...env, ...scriptedModelEnvironment(server.url) },
    encoding: "utf8",
  });
const abp = (...args) => run(CONTAINER_PATHS.node, `${CONTAINER_PATHS.kit}/dist/cli.cjs`, ...args);
const screen = () => run("tmux", "capture-pane", "-p");

async function waitFor(what, isThere) {
  for (const deadline = Date.now() + 90_000; !isThere(screen()); await sleep(200)) {
    if (Date.now() > deadline) throw new Error(`The screen never showed ${what}:\n${screen()}`);
  }
}

/** Types a line, and waits until the screen shows `reply` and the CLI is idle. */
async function enter(line, reply) {
  run("tmux", "send-keys", "-l", line);
  await waitFor(line, (text) => text.includes(line));
  // An Enter that comes hard upon the text is taken for part of a paste.
  await sleep(400);
  run("tmux", "send-keys", "Enter");
  await waitFor(reply, (text) => text.includes(reply) && !text.includes("esc to interrupt"));
}

createScratchProject(trial, context);
writeFirstRunState(context, trial);
writeScratchFile(join(home, ".claude/settings.json"), '{"skipDangerousModePermissionPrompt":true}');
abp("install", "--yes", "--claude", version);
// tmux can miss the signal that a pane's program has ended, so a shell reports that.
const reportingItsEnd = ["/bin/sh", "-c", '"$@"; echo "Ended with code $?."; exec cat', "sh"];
run(
  "tmux",
  "-u",
  "new-session",
  "-d",
  "-x",
  "120",
  "-y",
  "200",
  ...reportingItsEnd,
  ...context.command,
  "--dangerously-skip-permissions",
);
await waitFor("its prompt", (text) => text.includes("bypass permissions"));

const screens = [];
for (const { prompt, replies = [], mark, shows } of trial.steps) {
  model.beginTurn(replies, mark);
  await enter(prompt, shows);
  screens.push(screen());
}
run("tmux", "send-keys", "-l", "/exit");
await sleep(400);
run("tmux", "send-keys", "Enter");
await waitFor("its end", (text) => text.includes("Ended with code 0."));
server.close();

const status = abp("status");
run("rm", "ABP.md");
abp("restore");
console.log(
  JSON.stringify({ requests: model.requests, screens, status, restored: run("cat", "ABP.md") }),
);
