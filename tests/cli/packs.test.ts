import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PUBLISHED_POLICY } from "../support/published-policy.ts";
import { scratch } from "../support/scratch.ts";

const PACKS = [
  "cloud",
  "databases",
  "destructive-files",
  "git-safety",
  "lock-files",
  "publishing",
  "secrets",
];

test("add starts a policy, whose examples are all right, and adding twice changes nothing", () => {
  const box = scratch();
  expect(JSON.parse(box.abp(["add", "--list", "--json"]).stdout).packs.map(({ id }) => id)).toEqual(
    PACKS,
  );
  expect(box.abp(["add", ...PACKS]).status).toBe(0);
  const first = box.read("ABP.md");
  expect(box.abp(["test"]).status).toBe(0);
  expect(box.abp(["add", "Secrets,git-safety"]).stdout).toContain(
    "has the rules of secrets already",
  );
  expect(box.read("ABP.md")).toBe(first);
});

test("install has no note on the paths of a pack that this machine lacks", () => {
  const box = scratch();
  box.abp(["add", ...PACKS]);
  const { warnings } = JSON.parse(
    box.abp(["install", "--claude", "2.1.358", "--dry-run", "--json"]).stdout,
  );
  expect(warnings).toEqual([]);
});

test("add keeps a policy's bytes, encoding and line ends", () => {
  const mine = Buffer.from("\ufeff- Be brief.\r\n- Be kind.", "utf16le");
  const box = scratch({ "ABP.md": mine });
  expect(box.abp(["add", "lock-files"]).status).toBe(0);
  const bytes = readFileSync(join(box.project, "ABP.md"));
  expect(bytes.subarray(0, mine.length)).toEqual(mine);
  expect(bytes.subarray(mine.length).toString("utf16le")).toMatch(/^\r\n\r\n## Lock files\r\n/);
});

test("a misspelt pack adds nothing", () => {
  const box = scratch({ "ABP.md": "- Be brief.\n" });
  expect(box.abp(["add", "secrets", "git-safty"]).stderr).toContain('Did you mean "git-safety"?');
  expect(box.read("ABP.md")).toBe("- Be brief.\n");
});

test("the packs know loss from routine", () => {
  const box = scratch({
    "src/a.ts": "1\n",
    ".env": "KEY=1\n",
    ".env.example": "KEY=\n",
    "build/a.js": "",
  });
  box.abp(["add", ...PACKS]);
  box.run("sh", [
    "-c",
    "git add src && git -c user.name=T -c user.email=t@example.invalid commit -qm A && git branch topic",
  ]);
  const stops = (command) => box.abp(["try", command]).status === 1;
  expect(stops("git reset --hard")).toBe(false);

  box.write("src/a.ts", "2\n");
  const losses = [
    "git checkout src/a.ts",
    "git reset --hard",
    "rm -rf ~/code",
    'echo "drop table a" | psql',
    "terraform destroy",
    "cat .env",
  ];
  const routine = [
    "git checkout topic",
    "rm -rf build",
    'echo "select 1" | psql',
    "terraform plan",
    "cat .env.example",
  ];
  expect([...losses, ...routine].filter(stops)).toEqual(losses);
});

test("test exits 1 on a wrong example, and install refuses it", () => {
  const rule =
    "- No tags.\n  - kind: forbid-command\n  - command: `git tag`\n  - blocks: `git tag a`\n  - allows: `git tag b`\n";
  const box = scratch({ "ABP.md": rule });
  const tested = box.abp(["test"]);
  expect(tested.status).toBe(1);
  expect(tested.stdout).toContain("git tag b");
  expect(box.abp(["install", "--claude", "2.1.358", "--yes"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("ABP.md:1: Rule 1 stops `git tag b`"),
  });
});

test("try judges the file tools", () => {
  const rules =
    "- Secret.\n  - kind: protect-secret\n  - path: `.env`\n- Clean.\n  - kind: forbid-content\n  - pattern: `TODO`\n";
  const box = scratch({ "ABP.md": rules, ".env": "KEY=1\n" });
  const calls = [
    ["--read", ".env"],
    ["--read", "ABP.md"],
    ["--write", "a.ts", "--content", "// TODO"],
    ["--write", "a.ts"],
  ];
  expect(calls.map((args) => box.abp(["try", ...args]).status)).toEqual([1, 0, 1, 0]);
});

test("resolve reports a published policy's outside barriers, and calls no rule unmet", () => {
  const box = scratch({
    "ABP.md": `${PUBLISHED_POLICY}\n| Never | Why |\n|---|---|\n| Lie | Trust |\n`,
  });
  const { status, stdout, stderr } = box.abp(["resolve", "--claude", "2.1.358"]);
  expect(status).toBe(0);
  expect(stdout).toContain("N1  boundary; enforcer: branch protection");
  expect(stdout).toContain("0 rules enforced, 4 only kept in view.");
  expect(stderr).toContain("ABP.md:19: This table looks like rules");
});
