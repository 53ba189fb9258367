import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { forbid, project } from "../support/installed.ts";
import { isRunning, watchResident, withResident } from "../support/resident.ts";

const ends = (pid) => expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
const logLines = (box) =>
  box.read(join(box.home, ".local/state/abp-recipes/gates/log.jsonl")).trim().split("\n");
const POLICY = `${forbid("git tag")}- Leave it.\n  - kind: protect-path\n  - path: \`db/\`, \`~/notes/\`\n`;

describe("the resident judge", () => {
  test("answers as a process of the call's own does, under sh and bash, and logs each call once", async () => {
    const box = await withResident({ "ABP.md": POLICY });
    for (const shell of ["/bin/sh", "/bin/bash"]) {
      const input = JSON.stringify({
        tool_name: "Bash",
        tool_input: { command: "git tag 'é \\ %s'" },
      });
      const args = [
        ...(shell === "/bin/sh" ? [] : ["--posix"]),
        join(box.project, ".abp/hook.sh"),
        "claude-code",
        "tool",
      ];
      const odd = { ODD: "a'b\"c$d`e\\\nf é", EMPTY: "" };
      const hook = (env) => box.run(shell, args, { input, env: { ...odd, ...env } });
      const own = hook({ ABP_RESIDENT: "0" });
      expect(own.stdout).toContain("Refused by rule 1");
      expect(await box.resident.answers(hook)).toEqual(own);
    }
    const before = logLines(box).length;
    box.gate("git tag v1");
    expect(logLines(box).length).toBe(before + 1);
    expect(statSync(box.resident.folder).mode & 0o777).toBe(0o700);
    expect(readdirSync(box.resident.folder).sort()).toEqual(["calls", "pid"]);
  });

  test("judges each call with its own folder and environment, and the disk as it is now", async () => {
    const box = await withResident({ "ABP.md": POLICY, "db/a.sql": "" });
    const { answers } = box.resident;
    const state = join(box.home, ".local/state");
    const asOther = { env: { HOME: join(box.folder, "other's $home"), XDG_STATE_HOME: state } };
    const removeNotes = `rm '${box.home}/notes/a'`;
    expect(await answers(() => box.gate(removeNotes))).toMatch(/^deny/);
    expect(await answers(() => box.gate(removeNotes, asOther))).toBe("allow");
    expect(await answers(() => box.gate(removeNotes))).toMatch(/^deny/);

    expect(await answers(() => box.gate("rm a.sql", { from: "db" }))).toMatch(/^deny/);
    expect(await answers(() => box.gate("rm a.sql"))).toBe("allow");

    expect(await answers(() => box.gate("touch link/a.sql"))).toBe("allow");
    symlinkSync("db", join(box.project, "link"));
    expect(await answers(() => box.gate("touch link/a.sql"))).toMatch(/^deny/);
  });

  test("follows a new install and a branch switch from the very next call", async () => {
    const box = await withResident();
    box.commit();
    box.git("switch", "-qc", "other");
    box.write("ABP.md", forbid("git gc"));
    box.install();
    expect([box.gate("git tag"), box.gate("git gc")]).toEqual([
      "allow",
      expect.stringMatching(/^deny/),
    ]);
    box.commit();
    box.git("switch", "-q", "main");
    expect([box.gate("git tag"), box.gate("git gc")]).toEqual([
      expect.stringMatching(/^deny/),
      "allow",
    ]);
  });

  test("does not stand in for a runtime or rules that have broken since it started", async () => {
    const box = await withResident();
    const rules = box.read(".abp/rules.json");
    box.write(".abp/rules.json", "{");
    expect(box.gate("ls")).toMatch(/^broken/);
    box.write(".abp/rules.json", rules);
    const pid = box.resident.pid();
    box.write(".abp/runtime.cjs", "throw new Error('crashed');");
    expect(box.gate("ls")).toMatch(/^broken/);
    await ends(pid);
  });

  test.each(["SIGKILL", "SIGSTOP"])("is done without after %s, and comes back", async (signal) => {
    const box = await withResident();
    box.resident.signal(signal);
    const { result, startedNode } = box.resident.noteStart(() => box.gate("git tag v1"));
    expect([result, startedNode]).toEqual([expect.stringMatching(/^deny/), true]);
    box.resident.signal("SIGCONT");
    expect(await box.resident.answers(() => box.gate("ls"))).toBe("allow");
    expect(logLines(box).length).toBe(1);
  });

  test("leaves a check to its caller, so it runs once and holds up no other call", async () => {
    const check = "echo >>runs; until [ -f go ]; do sleep 0.1; done";
    const box = await withResident({
      "ABP.md": `${forbid("git tag")}- Check.\n  - kind: check-before\n  - command: \`make ship\`\n  - run: \`sh check.sh\`\n`,
      "check.sh": check,
    });
    const slow = box.gateLater("make ship");
    await expect.poll(() => existsSync(join(box.project, "runs")), { timeout: 20_000 }).toBe(true);
    expect(await box.resident.answers(() => box.gate("git tag"))).toMatch(/^deny/);
    box.write("go", "");
    expect(await slow).toEqual({ status: 0, stdout: "", stderr: "" });
    expect(box.read("runs")).toBe("\n");
  });

  test("leaves a very large call to its caller", async () => {
    const box = await withResident();
    const { stdout } = await box.gateLater("git tag", { padding: "x".repeat(3 << 20) });
    expect(stdout).toContain("Refused by rule 1");
  });

  test("is not used or started in a folder that others may enter", async () => {
    const box = await withResident();
    const { folder, pid, noteStart } = box.resident;
    const first = pid();
    chmodSync(folder, 0o755);
    expect(noteStart(() => box.gate("ls"))).toEqual({ result: "allow", startedNode: true });
    await ends(first);
    rmSync(folder, { recursive: true, force: true });
    await ends(pid());
    mkdirSync(folder, { mode: 0o755 });
    box.gate("ls");
    expect(readdirSync(folder)).toEqual([]);
  });

  test("is neither used nor started under ABP_RESIDENT=0", async () => {
    const off = { env: { ABP_RESIDENT: "0" } };
    const fresh = project();
    fresh.install();
    fresh.gate("ls", off);
    expect(existsSync(watchResident(fresh).folder)).toBe(false);
    const box = await withResident();
    expect(box.resident.noteStart(() => box.gate("ls", off)).startedNode).toBe(true);
  });

  test("keeps none of the first hook's pipes open", async () => {
    const box = await withResident();
    const first = box.resident.pid();
    box.resident.signal("SIGKILL");
    await ends(first);
    expect((await box.gateLater("ls")).status).toBe(0);
    expect(box.resident.pid()).not.toBe(first);
    expect(isRunning(box.resident.pid())).toBe(true);
  });

  test("is shown by doctor, and ends with uninstall or when its install is deleted", async () => {
    const box = await withResident();
    const pid = box.resident.pid();
    expect(box.abp(["doctor"]).stdout).toContain(`resident judge running, as process ${pid}.`);
    expect(box.abp(["uninstall", "--yes"]).status).toBe(0);
    expect(existsSync(box.resident.folder)).toBe(false);
    await ends(pid);

    box.install();
    expect(JSON.parse(box.abp(["doctor", "--json"]).stdout).residents).toEqual([]);
    await box.resident.answers(() => box.gate("ls"));
    const next = box.resident.pid();
    rmSync(join(box.project, ".abp"), { recursive: true });
    await ends(next);
    expect(existsSync(box.resident.folder)).toBe(false);
  });
});

test("a hook that judges by itself never runs the compiled code of an earlier runtime", () => {
  const box = project();
  box.install();
  const refusal = () => box.gate("git tag", { env: { ABP_RESIDENT: "0" } });
  expect([refusal(), refusal()]).toEqual(Array(2).fill(expect.stringContaining("Refused by")));
  box.write(
    ".abp/runtime.cjs",
    box.read(".abp/runtime.cjs").replaceAll("Refused by", "Stopped by"),
  );
  expect(refusal()).toContain("Stopped by");
});
