import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  evidenceFile,
  readAllEvidence,
  readReleases,
} from "../../../src/lab/catalogue/evidence.ts";
import { dueWork } from "../../../src/lab/watch/due.ts";
import { covers } from "../../../src/resolver/versions.ts";
import { packageFile } from "../../../src/system/package-files.ts";
import { scratch } from "../../support/scratch.ts";

const PLATFORM = "claude-code";
const newest = readAllEvidence(packageFile(), PLATFORM).at(-1).version;
const releases = readReleases(packageFile(), PLATFORM).filter((each) =>
  covers(`<=${newest}`, each),
);

function dueWithout(...versions) {
  const { project } = scratch();
  cpSync(packageFile("evidence"), join(project, "evidence"), { recursive: true });
  for (const version of versions) rmSync(evidenceFile(project, PLATFORM, version));
  return dueWork(PLATFORM, releases, project);
}

const listTiers = ({ items }) => [...new Set(items.map(({ check }) => check.tier))].sort();

test("nothing is due while the evidence is complete", () => {
  expect(dueWithout().map(({ version }) => version)).toEqual([]);
});

test("a new release gets every check, and one that is listed late only the required checks", () => {
  const due = dueWithout("2.1.300", newest);
  expect(due.map((work) => [work.version, listTiers(work)])).toEqual([
    ["2.1.300", ["required"]],
    [newest, ["fault", "ordinary", "required", "tamper"]],
  ]);
  expect(due[0].behaviours).toEqual(due[1].behaviours);
});

test("a release among the sampled ones is not due", () => {
  expect(dueWithout("1.0.38").map(({ version }) => version)).toEqual([]);
});
