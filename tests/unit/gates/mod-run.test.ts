import { expect, onTestFinished, test, vi } from "vitest";
import { runInMod } from "../../../src/runtime/claude-code-mod/mod-run.ts";
import { run } from "../../support/mod-disk.ts";
import { scratch } from "../../support/scratch.ts";

const host = {
  run(argv, options) {
    if (options.timeoutMs > 600_000) throw new Error("timeoutMs is too large");
    return run(argv, options);
  },
};

test.each([
  ["echo fine", { passed: true, timedOut: false, output: "fine\n" }],
  ["echo 'it broke' >&2; exit 3", { passed: false, timedOut: false, output: "it broke\n" }],
])("`%s` gives its result under a limit that the CLI would reject", async (script, result) => {
  expect(await runInMod(host, script, scratch().project, 3600)).toEqual(result);
});

test("such a check is ended at its deadline, with all that it started", async () => {
  const box = scratch();
  onTestFinished(() => void vi.restoreAllMocks());
  const start = Date.now();
  const now = vi.spyOn(Date, "now").mockReturnValue(start);
  const late = {
    async run(argv, options) {
      const result = await host.run(argv, options);
      box.run("sh", ["-c", "until [ -s child ]; do sleep 0.1; done"]);
      now.mockReturnValue(start + 3_600_001);
      return result;
    },
  };
  const result = await runInMod(late, "sleep 600 & echo $! > child; wait", box.project, 3600);
  expect(result).toMatchObject({ passed: false, timedOut: true });
  const state = () => box.run("ps", ["-o", "stat=", "-p", box.read("child").trim()]).stdout;
  await expect.poll(state).toMatch(/^(Z|$)/);
});
