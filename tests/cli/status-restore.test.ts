import { existsSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { framePart } from "../../src/kinds/keep-in-view/anchor.ts";
import { policyDigest } from "../../src/runtime/anchoring/digest.ts";
import { scratch } from "../support/scratch.ts";
import { lines } from "../support/transcript-lines.ts";

const POLICY = "---\r\nversion: 0.1\r\n---\r\n1. Say MARIGOLD.\r\n";
const digest = policyDigest(Buffer.from(POLICY));
const hash = digest.slice(0, 6);
const anchor = lines.hook(
  framePart({ name: "ABP.md", version: "0.1", hash, digest }, POLICY, 1, 1),
);

/** Writes a transcript where the CLI would, for a session started in `cwd`. */
function addSession(box, name, cwd, secondsAgo, ...content) {
  const file = join(
    box.home,
    ".claude/projects",
    cwd.replace(/[^a-zA-Z0-9]/g, "-"),
    `${name}.jsonl`,
  );
  box.write(file, [lines.prompt("Begin.", { cwd }), ...content].join(""));
  utimesSync(file, new Date(), Date.now() / 1000 - secondsAgo);
  return file;
}

describe("status", () => {
  it("reports on the newest session in or below the project, and not a neighbour's", () => {
    const box = scratch({ "ABP.md": POLICY });
    addSession(box, "old", box.project, 300);
    addSession(box, "new", join(box.project, "src"), 200, lines.compaction(), anchor);
    addSession(box, "neighbour", `${box.project}-2`, 100);
    const { status, stdout } = box.abp(["status", "--image", "card.svg"]);
    expect(status).toBe(0);
    expect(stdout).toContain(
      `ABP v0.1 #${hash}\nprompts      1\ncompactions  1\nre-anchors   1 of 1\n`,
    );
    expect(stdout).toMatch(/misses +0\n$/);
    expect(box.read("card.svg")).toContain(">12k of 789k (1.5%)</text>");
  });

  it("shows hooks that stopped running and a policy that is gone", () => {
    const box = scratch();
    const file = addSession(box, "s", box.project, 0, anchor, lines.prompt(), lines.prompt());
    const json = JSON.parse(box.abp(["status", "--json", "--transcript", file]).stdout);
    expect(json).toMatchObject({ schema: 1, prompts: 3, hashOnDisk: null, cost: null });
    expect(json.report).toContain(
      "hooks        silent for 2 prompts\npolicy file  missing: run restore",
    );
  });

  it.each([
    [[], "Name one with --transcript FILE."],
    [["--transcript", "gone.jsonl"], "gone.jsonl: there is no such file."],
    [["--transcript", "ABP.md"], "ABP.md: this is not an agent's transcript."],
    [["--image", "ABP.md"], "Give --image a name that ends in .svg."],
  ])("explains %j and exits 2", (args, message) => {
    const result = scratch({ "ABP.md": POLICY }).abp(["status", ...args]);
    expect(result).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("restore", () => {
  it("skips a session that began after the policy was lost", () => {
    const box = scratch();
    addSession(box, "before", box.project, 200, anchor);
    addSession(box, "after", box.project, 100);
    expect(box.abp(["restore"]).stdout).toContain(`Restored ABP.md v0.1 #${hash}`);
    expect(box.read("ABP.md")).toBe(POLICY);
    expect(box.abp(["restore"]).stdout).toBe(`ABP.md is already v0.1 #${hash}.\n`);
  });

  it("replaces a file that differs only with --force, and keeps it", () => {
    const box = scratch({ "ABP.md": "- Mine.\n" });
    addSession(box, "s", box.project, 0, anchor);
    expect(box.abp(["restore"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--force"),
    });
    expect(box.read("ABP.md")).toBe("- Mine.\n");
    const { backup } = JSON.parse(box.abp(["restore", "--force", "--json"]).stdout);
    expect([box.read("ABP.md"), box.read(backup)]).toEqual([POLICY, "- Mine.\n"]);
  });

  it("writes nothing when no hook re-anchored", () => {
    const box = scratch();
    addSession(box, "s", box.project, 0, lines.result("1", anchor));
    const { status, stderr } = box.abp(["restore"]);
    expect([status, existsSync(join(box.project, "ABP.md"))]).toEqual([1, false]);
    expect(stderr).toContain(
      "Nothing was restored: the transcript holds no re-anchor that a hook wrote.",
    );
  });
});
