import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { parseLine } from "../../../src/shell/parse-line.ts";
import { FILES, MUST_ALLOW, MUST_BLOCK, RULES } from "./powershell-lines.ts";
import { judgeOutcome, lines, rule } from "./support.ts";

const onWindows = memoryWorld(FILES, { projectRoot: "C:/work/app", home: "C:/Users/you" });

const judge = (name, command, dialect, world = onWindows) =>
  judgeOutcome(rule(...RULES[name]), { type: "shell", command, dialect }, world);

const pairs = (lists) =>
  Object.entries(lists).flatMap(([name, commands]) => commands.map((command) => [name, command]));

test("there are at least 100 lines of each sort", () => {
  expect(pairs(MUST_BLOCK).length).toBeGreaterThanOrEqual(100);
  expect(pairs(MUST_ALLOW).length).toBeGreaterThanOrEqual(100);
});

test.each(pairs(MUST_BLOCK))("the %s rule refuses %s", async (name, command) => {
  expect(await judge(name, command, "powershell")).toBe("refuse");
});

test.each(pairs(MUST_ALLOW))("the %s rule allows %s", async (name, command) => {
  expect(await judge(name, command, "powershell")).toBe("allow");
});

test.each(lines`
  & $tool tag v1
  git $verb v1
  iex (Get-Content go.txt -Raw)
  pwsh -EncodedCommand $encoded
  pwsh -File release.ps1
  .\release.ps1
  cmd /c %TOOL% tag v1
  git status )
  echo "open
  if ($a) { $verb = 'tag' }; git $verb v1
`)("a gate cannot tell what this runs: %s", async (command) => {
  expect(await judge("tag", command, "powershell")).toBe("unknown");
});

describe("Bash leads into the other shells", () => {
  test.each(lines`
    pwsh -c 'ri -r -fo db\schema'
    powershell.exe -NoProfile -Command "sl db; del schema\\a.sql"
    pwsh -wd db -c 'ri schema -r'
    pwsh <<'END'⏎ri db/schema -r⏎END
    D=db pwsh -c 'ri $env:D/schema -r'
    cmd //c 'rd /s /q db\schema'
    cmd.exe /c del 'db\schema\a.sql'
  `)("refuses %s", async (command) => {
    expect(await judge("schema", command)).toBe("refuse");
  });

  test.each(lines`
    pwsh -c 'gci db\schema'
    pwsh -c 'sl db'; rm -r schema
    cmd //c dir 'db\schema'
  `)("allows %s", async (command) => {
    expect(await judge("schema", command)).toBe("allow");
  });
});

describe("a tool that runs the user's own shell", () => {
  test("is read as PowerShell on Windows alone", async () => {
    expect(await judge("schema", "ri -r db/schema", "system")).toBe("refuse");
    expect(await judge("schema", "ri -r db/schema", "system", memoryWorld(FILES))).toBe("allow");
  });

  test("is read as Bash where only Bash accepts the line", async () => {
    expect(await judge("tag", "CI=1 git tag v1", "system")).toBe("refuse");
    expect(await judge("tag", "for v in a; do git tag $v; done", "system")).toBe("refuse");
    expect(await judge("tag", "cat > a <<'END'\ngit tag v1\nEND", "system")).toBe("allow");
  });
});

test.each([
  ["nests", `${"(".repeat(5000)}1`],
  ["nests", `${"& {".repeat(5000)}`],
  ["nests", `${'"$('.repeat(5000)}`],
  ["nests", `${"$a = ".repeat(5000)}1`],
  ["nests", `${"-not ".repeat(5000)}1`],
  ["nests", "$c = 'iex $c'; iex $c"],
  ["nests", `cmd /c "${"(".repeat(5000)}"`],
  ["steps", `$a${".b".repeat(5000)}`],
  ["steps", `1${" + 1".repeat(5000)}`],
  ["expands", `$a = 'xx'${"; $a = $a + $a".repeat(60)}`],
  ["expands", `$a = 1, 2${"; $a += $a".repeat(60)}`],
  ["expands", `${"1,2,3,4 | % {".repeat(20)} git status ${"}".repeat(20)}`],
])("a line that is too costly is refused: %s, case %#", async (why, command) => {
  expect(await judge("tag", command, "powershell")).toContain(why);
});

describe("a rule that names a cmdlet", () => {
  const inside = { command: "Remove-Item -Recurse", except: "Remove-Item -Recurse ./*" };
  test.each([
    [inside, "rd ..\\other -r", "refuse"],
    [inside, "rd build -r", "allow"],
    [inside, "rd ..\\other", "allow"],
    [{ command: "Out-File" }, "1 | out-file a", "refuse"],
    [{ command: "Out-File" }, "1 | Set-Content a", "allow"],
    [{ command: "Invoke-WebRequest | Invoke-Expression" }, "iwr $url | iex", "refuse"],
    [{ command: "Invoke-WebRequest | Invoke-Expression" }, "'1' | iex", "allow"],
    [{ command: "Remove-AzResourceGroup prod*" }, "Remove-AzResourceGroup -Name Prod-1", "refuse"],
    [{ command: "Remove-AzResourceGroup prod*" }, "Remove-AzResourceGroup -Name test", "allow"],
  ])("%j on %s gives %s", async (params, command, outcome) => {
    const action = { type: "shell", command, dialect: "powershell" };
    expect(await judgeOutcome(rule("forbid-command", params), action, onWindows)).toBe(outcome);
  });

  test("also holds for a program that has such a name", async () => {
    const given = rule("forbid-command", { command: "Deploy-Site --prod" });
    expect(await judgeOutcome(given, "Deploy-Site --prod")).toBe("refuse");
    expect(await judgeOutcome(given, "Deploy-Site --test")).toBe("allow");
  });
});

test.each(["powershell", "cmd"])("any text is parsed as %s", async (dialect) => {
  const piece = fc.constantFrom(
    ..."\"'`$@(){}[]<>#|&;,.:-=%^!\\ \n",
    ...[
      "a",
      "1",
      "@'\n",
      '@"\n',
      "if ",
      "switch ",
      "foreach ($a in ",
      "for %a in ",
      "function ",
      "param(",
      "ri ",
      "cmd /c ",
    ],
  );
  const place = { cwd: "C:/app", home: "C:/you", projectRoot: "C:/app" };
  const property = fc.property(fc.array(piece, { maxLength: 24, size: "max" }), (pieces) => {
    expect(parseLine(pieces.join(""), place, dialect).commands).toBeInstanceOf(Array);
  });
  await fc.assert(property, { seed: 20_261_230, numRuns: 5000 });
});
