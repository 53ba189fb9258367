import { expect, test } from "vitest";
import { CODES } from "../../src/doctor/codes.ts";
import { describeCodes } from "../../src/doctor/describe-codes.ts";
import { forbid } from "../support/installed.ts";
import { CLI, scratch } from "../support/scratch.ts";

test("explain gives a gap's meaning for each group of kinds, and a doctor code's", () => {
  const box = scratch();
  const explain = (id) => JSON.parse(box.abp(["explain", id, "--json"]).stdout).explanations;
  expect(explain("script")).toHaveLength(3);
  expect(explain("Near-Miss")).toMatchObject([
    { type: "finding", remedy: "Write the name in the message" },
  ]);
  expect(box.abp(["explain", "subfoldr"]).stderr).toContain('Did you mean "subfolder"?');
});

test("explain knows every code of doctor", () => {
  const described = describeCodes().filter(({ meaning, remedy }) => meaning && remedy);
  expect(described.map(({ id }) => id).sort()).toEqual(Object.keys(CODES).sort());
});

test("resolve shows each rule in its words, and a shared gap once, with cheating last", () => {
  const box = scratch({ "ABP.md": `- Be brief.\n${forbid("git tag")}${forbid("git push")}` });
  const { stdout } = box.abp(["resolve", "--claude", "2.1.200"]);
  expect(stdout).toMatch(
    /Enforced:\n {2}2: Never run it\..*Only kept in view .*\n {2}1: Be brief\./s,
  );
  expect(stdout.match(/started by a script/g)).toHaveLength(1);
  expect(stdout).toMatch(/started by a script.*every enforced rule.*sets out to cheat.*Next: /s);
});

test("--help groups the commands by job, each with an example", () => {
  const { stdout } = scratch().abp(["--help"]);
  expect(stdout).toMatch(/Write rules:\n {2}init .*\n +\$ abp-recipes init --from CLAUDE.md\n/);
});

test("in a terminal, a command ends with the next step, and its JSON does not", () => {
  const box = scratch();
  const terminal = ["--import", "data:text/javascript,process.stdout.isTTY=true", CLI];
  expect(box.run(process.execPath, [...terminal, "list"]).stdout).toMatch(/\nNext: .*\n$/);
  expect(box.run(process.execPath, [...terminal, "list", "--json"]).stdout).toMatch(/\}\n$/);
});
