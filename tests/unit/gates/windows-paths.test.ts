import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { pathFrom } from "../../../src/shell/paths.ts";
import { lines, rule, testOutcomesIn } from "./support.ts";

const FILES = { ".env": "KEY=1\n", "db/schema/a.sql": "", "build/a.js": "" };

const onWindows = (projectRoot) => ({
  ...memoryWorld(FILES, { projectRoot, home: "C:/Users/you" }),
  folding: () => "case",
});
const write = (path) => ({ type: "write", path, added: "" });
const read = (path) => ({ type: "read", path });
const powerShell = (command) => ({ type: "shell", command, dialect: "powershell" });

test.each([
  ["C:/app", "db\\a", "C:/app/db/a"],
  ["C:/app", "d:\\x\\..\\y", "D:/y"],
  ["C:/app", "C:\\", "C:/"],
  ["C:/app", "..\\..\\..", "C:/"],
  ["C:/app", "\\x", "C:/x"],
  ["C:/app", "c:x", "C:/app/x"],
  ["C:/app", "D:x", "D:/x"],
  ["C:/app", "/d/x", "D:/x"],
  ["C:/app", "/d", "D:/"],
  ["C:/app", "/cygdrive/d/x", "D:/x"],
  ["C:/app", "/mnt/d/x", "D:/x"],
  ["C:/app", "\\\\?\\D:\\x", "D:/x"],
  ["C:/app", "\\\\localhost\\d$\\x", "D:/x"],
  ["C:/app", "\\\\server\\share\\x", "//server/share/x"],
  ["C:/app", "\\\\?\\UNC\\server\\share\\x", "//server/share/x"],
  ["C:/app", "db.\\a. ", "C:/app/db/a"],
  ["C:/app", ".env::$DATA", "C:/app/.env"],
  ["//server/share/app", "..\\x", "//server/share/x"],
  ["//server/share/app", "\\tmp", "//server/share/tmp"],
  ["/app", "/d/x", "/d/x"],
  ["/app", "//etc/hosts", "/etc/hosts"],
  ["/app", "a.", "/app/a."],
  ["/", "etc/hosts", "/etc/hosts"],
])("from %s, %s is %s", (folder, path, expected) => {
  expect(pathFrom(folder, path)).toBe(expected);
});

describe("a project on a drive", () => {
  const world = onWindows("C:/work/app");

  testOutcomesIn(world, rule("protect-path", { path: ["db/schema", "~/.ssh", "D:/data"] }), {
    refuse: [
      write("C:\\work\\app\\db\\schema\\a.sql"),
      write("c:/WORK/app/DB/Schema/new.sql"),
      write("/c/work/app/db/schema/a.sql"),
      write("~\\.ssh\\config"),
      write("d:\\data\\x"),
      powerShell("ri $env:USERPROFILE\\.ssh -r"),
      powerShell("cmd /c del %USERPROFILE%\\.ssh\\config"),
      powerShell("ri C:\\work\\app\\db\\SCH*\\*.SQL"),
      powerShell("ri C:\\WORK -r"),
      ...lines`
        rm /c/work/app/db/schema/a.sql
        rm /c/work/app/db/sch*/*.sql
        cd /c/work && rm -r app/db
        rm 'C:\work\app\db\schema\a.sql'
        rm "$USERPROFILE/.ssh/config"
        rm.exe -r DB
      `,
    ],
    allow: [
      write("D:\\work\\app\\db\\schema\\a.sql"),
      write("C:\\data\\x"),
      "rm /d/work/app/db/schema/a.sql",
    ],
  });

  testOutcomesIn(world, rule("protect-secret", { path: ".env*", except: ".env.example" }), {
    refuse: [read(".ENV"), read("C:\\work\\app\\.env."), "cat /c/work/app/.Env"],
    allow: [read(".ENV.EXAMPLE")],
  });

  testOutcomesIn(world, rule("forbid-command", { command: "rm -rf", except: "rm -rf ./*" }), {
    refuse: ["rm -rf /c/work", "rm -rf /c/work/app", "rm -rf /d/work/app/build"],
    allow: ["rm -rf /c/work/app/build", "rm -rf c:/WORK/App/build"],
  });

  testOutcomesIn(world, rule("forbid-command", { command: ["rm -rf /", "rm -rf ~/*"] }), {
    refuse: [powerShell("ri C:\\ -r -fo"), powerShell("ri ~\\Documents -r -fo"), "rm -rf /c/"],
    allow: [powerShell("ri build -r -fo")],
  });

  testOutcomesIn(world, rule("protect-policy"), {
    refuse: [write("abp.MD"), powerShell("ri .ABP -r")],
    allow: [write("abp.txt")],
  });

  test.each(["C:\\work\\app\\db", "c:\\work\\app\\db\\", "/c/work/app/db"])(
    "a call may give its folder as %s",
    async (cwd) => {
      const call = {
        tool: "Bash",
        input: {},
        cwd,
        actions: [{ type: "shell", command: "rm schema/*" }],
      };
      const { outcome } = await judgeCall(
        [rule("protect-path", { path: "db/schema" })],
        call,
        world,
      );
      expect(outcome).toBe("refuse");
    },
  );
});

describe("a project on a share", () => {
  testOutcomesIn(onWindows("//server/share/app"), rule("protect-path", { path: "db/schema" }), {
    refuse: [
      write("\\\\server\\share\\app\\db\\schema\\a.sql"),
      write("db\\schema\\a.sql"),
      powerShell("gci \\\\server\\share\\app -r -Filter *.sql | ri"),
      powerShell("ri db\\*\\*.sql"),
      "rm -r //server/share/app/db",
    ],
    allow: [
      write("C:\\server\\share\\app\\db\\schema\\a.sql"),
      write("\\\\other\\share\\app\\db\\schema\\a.sql"),
    ],
  });
});

describe("programs", () => {
  testOutcomesIn(
    memoryWorld(),
    rule("forbid-command", { command: ["git tag", "npm publish", "gradlew clean"] }),
    {
      refuse: lines`
      git.exe tag v1
      Git.Exe tag v1
      "/c/Program Files/Git/cmd/git.exe" tag v1
      NPM.CMD publish
      ./gradlew.bat clean
    `,
      allow: ["gitk.exe tag", "npm.cmd test"],
    },
  );
});
