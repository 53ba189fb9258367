import { execFile } from "node:child_process";
import { readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { forbid, ON_NEWEST } from "../support/installed.ts";
import { isRunning, withResident } from "../support/resident.ts";
import { CLI } from "../support/scratch.ts";

const CALLS = 10_000;
const CLIENTS = 16;
const CALLS_BETWEEN_FAULTS = 250;
const SEED = 22;

const policy = (forbidden) =>
  `- Leave it.\n  - kind: protect-path\n  - path: \`db/\`\n${forbid(`git ${forbidden}`)}`;
const seeded = (values, numRuns) =>
  fc.sample(fc.constantFrom(...values), { seed: SEED, numRuns, unbiased: true });

/** The processes that have this scratch home, which only this test has started. */
function processesWithHome(box) {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name) && isRunning(name))
    .filter((pid) => {
      try {
        return box.read(`/proc/${pid}/environ`).split("\0").includes(`HOME=${box.home}`);
      } catch {
        return false;
      }
    });
}

test(`${CALLS} calls from ${CLIENTS} clients get their own right answers, while the resident is killed, stopped and replaced`, async () => {
  const box = await withResident({ "ABP.md": policy("gc") });
  const { resident } = box;
  const residents = new Set();
  /** `forbidden` is undefined while an install is under way, when either policy is right. */
  let installed = { forbidden: "gc" };

  async function install() {
    const forbidden = installed.forbidden === "gc" ? "fsck" : "gc";
    installed = {};
    box.write("ABP.md", policy(forbidden));
    const args = [CLI, "install", "--yes", ...ON_NEWEST];
    await promisify(execFile)(process.execPath, args, { cwd: box.project, env: box.env });
    installed = { forbidden };
  }
  const faults = {
    kill: async () => resident.signal("SIGKILL"),
    async stop() {
      const pid = resident.pid();
      resident.signal("SIGSTOP", pid);
      await sleep(3000);
      resident.signal("SIGCONT", pid);
    },
    install,
    async upgrade() {
      box.write("runtime", `${box.read(".abp/runtime.cjs")}\n`);
      renameSync(join(box.project, "runtime"), join(box.project, ".abp/runtime.cjs"));
    },
  };

  const calls = await seeded(["refused", "allowed", "gc", "fsck"], CALLS);
  const plannedFaults = await seeded(Object.keys(faults), CALLS / CALLS_BETWEEN_FAULTS);
  const wrong = [];
  let lastFault = Promise.resolve();
  let next = 0;
  async function makeCall(number) {
    const kind = calls[number];
    const command =
      { refused: `rm db/${number}.sql`, allowed: `ls ${number}` }[kind] ?? `git ${kind}`;
    const before = installed;
    const { status, stdout, stderr } = await box.gateLater(command);
    const reason =
      stdout && (JSON.parse(stdout).hookSpecificOutput?.permissionDecisionReason ?? stdout);
    const named = /`([^`]+)`\.\n/.exec(reason)?.[1] ?? reason;
    const isSettled = before === installed && installed.forbidden;
    const ofGit = isSettled ? [kind === installed.forbidden ? command : ""] : [command, ""];
    const right = { refused: [`db/${number}.sql`], allowed: [""] }[kind] ?? ofGit;
    if (status !== 0 || stderr || !right.includes(named))
      wrong.push({ command, status, stdout, stderr });
  }
  async function client() {
    for (let number = next++; number < CALLS; number = next++) {
      if (number % CALLS_BETWEEN_FAULTS === CALLS_BETWEEN_FAULTS / 2) {
        residents.add(resident.pid());
        lastFault = lastFault.then(faults[plannedFaults.pop()]);
      }
      await makeCall(number);
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  await lastFault;

  expect(wrong).toEqual([]);
  console.info(`${residents.size} residents; ${resident.nodeStarts()} calls judged by themselves`);
  expect(residents.size).toBeGreaterThan(5);
  expect(resident.nodeStarts()).toBeLessThan(CALLS / 2);
  expect(processesWithHome(box)).not.toEqual([]);
  expect(box.abp(["uninstall", "--yes"]).status).toBe(0);
  await expect.poll(() => processesWithHome(box), { timeout: 20_000 }).toEqual([]);
});
