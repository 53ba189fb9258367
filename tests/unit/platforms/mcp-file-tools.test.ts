import { describe, expect, test } from "vitest";
import { placeholdersFor } from "../../../src/install/planning/placeholders.ts";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { PLATFORM_IDS } from "../../../src/model/ids.ts";
import { ADAPTERS } from "../../../src/platforms/adapters.ts";
import { PLATFORMS } from "../../../src/platforms/platforms.ts";
import { rule } from "../gates/support.ts";

const paths = rule("protect-path", { path: "db/m/" });
const secrets = rule("protect-secret", { path: ".env" });
const content = rule("forbid-content", { pattern: "debugger" });
const world = memoryWorld({ "db/m/a": "old", "src/a": "old", ".env": "KEY=1" });
const edits = [{ oldText: "old", newText: "debugger" }];

describe.each(PLATFORM_IDS)("on %s", (platform) => {
  const hookName = (server, tool) =>
    ({ "gemini-cli": `mcp_${server}_${tool}`, "copilot-cli": `${server}-${tool}` })[platform] ??
    `mcp__${server}__${tool}`;
  async function judge(given, tool, tool_input, { server = "files", cwd = "/project" } = {}) {
    const { call } = ADAPTERS[platform].wire.read("tool", {
      cwd,
      tool_name: hookName(server, tool),
      tool_input,
    });
    return (await judgeCall([given], call, world)).outcome;
  }

  test.each([
    ["write_file", paths, (path) => ({ path, content: "" }), "/project/db/m/b"],
    ["edit_file", paths, (path) => ({ path, edits }), "db/m/a"],
    [
      "edit_block",
      paths,
      (file_path) => ({ file_path, old_string: "a", new_string: "b" }),
      "db/m/a",
    ],
    ["move_file", paths, (source) => ({ source, destination: "b" }), "db"],
    ["move_file", paths, (destination) => ({ source: "b", destination }), "db/m/b"],
    ["delete_file", paths, (path) => ({ path }), "file:///project/db/m/a"],
    ["create_directory", paths, (path) => ({ path }), "db/m/new"],
    ["read_text_file", secrets, (path) => ({ path, head: 1 }), ".env"],
    ["read_multiple_files", secrets, (path) => ({ paths: ["src/a", path] }), ".env"],
    ["edit_file", secrets, (path) => ({ path, edits, dryRun: true }), ".env"],
    ["copy_file", secrets, (source) => ({ source, destination: "b" }), ".env"],
    ["search_within_files", secrets, (path) => ({ path, substring: "KEY" }), "/project"],
  ])("%s reaches the hook, and is judged by its path (%#)", async (tool, given, input, path) => {
    const context = { scope: "project", rules: [given], policyPath: "ABP.md", policyText: "" };
    const { tools } = placeholdersFor(PLATFORMS[platform], context);
    expect(hookName("files", tool)).toMatch(new RegExp(`^(?:${tools})$`));
    expect([
      await judge(given, tool, input(path)),
      await judge(given, tool, input("src/a")),
    ]).toEqual(["refuse", "allow"]);
  });

  test("the text of a write or an edit is judged, and a dry run changes nothing", async () => {
    expect(await judge(content, "write_file", { path: "src/a", content: "debugger" })).toBe(
      "refuse",
    );
    expect(await judge(content, "edit_file", { path: "src/a", edits })).toBe("refuse");
    expect(await judge(paths, "edit_file", { path: "db/m/a", edits, dryRun: true })).toBe("allow");
  });

  test("a relative path is judged from the root after the agent has changed folder", async () => {
    expect(await judge(paths, "write_file", { path: "db/m/a" }, { cwd: "/project/src" })).toBe(
      "refuse",
    );
  });

  test.each([
    ["hub", "delete_file", { owner: "o", repo: "r", path: "db/m/a" }],
    ["store", "write_file", { bucket: "b", path: "db/m/a" }],
    ["box", "write_file", { sandboxId: "1", path: "db/m/a" }],
    ["dropbox", "write_file", { path: "db/m/a" }],
    ["files", "read_file", { path: "s3://bucket/.env" }],
    ["api", "request", { path: "db/m/a", content: "x" }],
    ["files", "get_file_info", { path: ".env" }],
    ["files", "write_file", { name: 1 }],
  ])("%s's %s touches no file here", async (server, tool, input) => {
    for (const given of [paths, secrets])
      expect(await judge(given, tool, input, { server })).toBe("allow");
  });
});
