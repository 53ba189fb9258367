import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { onTestFinished, vi } from "vitest";

export const SETTINGS = ".claude/settings.json";

export const hook = (job, extra = {}) => ({
  at: ["hooks", "PreToolUse"],
  how: "append",
  value: {
    matcher: "Bash",
    hooks: [{ type: "command", command: `sh "$DIR/.abp/hook.sh" ${job}`, ...extra }],
  },
});
export const deny = (rule) => ({ at: ["permissions", "deny"], how: "append", value: rule });

/** Every file, link and folder below `folder`, with its content. */
export function readTree(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true })
    .map((entry) => [entry, join(entry.parentPath, entry.name)])
    .filter(([, path]) => !relative(folder, path).startsWith(".git/"))
    .map(([entry, path]) => [
      relative(folder, path),
      entry.isSymbolicLink()
        ? `link to ${readlinkSync(path)}`
        : entry.isFile()
          ? readFileSync(path, "latin1")
          : "folder",
    ]);
  return Object.fromEntries(entries);
}

/** A scratch project and state folder, with a function that builds plans for them. */
export function sandbox(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "abp-install-")));
  const root = join(folder, "my project");
  const state = join(folder, "state");
  mkdirSync(root);
  vi.stubEnv("XDG_STATE_HOME", state);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });

  const path = (name) => join(root, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const place = { scope: "project", root, installFolder: path(".abp") };
  const plan = ({
    entries = [hook("gate"), deny("Read(.env)")],
    blocks = { "CLAUDE.md": "@ABP.md" },
    own = { ".claude/commands/status.md": "Print the report.\n" },
    platforms = ["claude-code"],
  } = {}) => ({
    ...place,
    policyHash: "abc123",
    targets: platforms.map((platform) => ({
      platform,
      version: "1.0.0",
      runtimeRevision: 1,
      choices: [],
    })),
    changes: [
      ...Object.entries({ ".abp/hook.sh": "exit 0\n", ".abp/rules.json": "{}\n", ...own }).map(
        ([name, content]) => ({ type: "file", path: path(name), content }),
      ),
      ...Object.entries(blocks).map(([name, text]) => ({ type: "block", path: path(name), text })),
      ...(entries.length ? [{ type: "json", path: path(SETTINGS), entries, comments: false }] : []),
    ],
  });
  const read = (name) => readFileSync(path(name), "utf8");
  return {
    folder,
    state,
    place,
    path,
    write,
    plan,
    read,
    has: (name) => existsSync(path(name)),
    tree: () => readTree(root),
    settings: () => JSON.parse(read(SETTINGS)),
    editSettings(change) {
      const settings = JSON.parse(read(SETTINGS));
      change(settings);
      write(SETTINGS, `${JSON.stringify(settings, null, 2)}\n`);
    },
  };
}
