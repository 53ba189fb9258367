import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { memoryWorld } from "../../../src/kinds/gate/memory-world.ts";
import { judgeCall } from "../../../src/kinds/judge.ts";
import { parsePolicy } from "../../../src/policy/parse.ts";
import { packageFile } from "../../../src/system/package-files.ts";
import { lines, toToolCall } from "./support.ts";

const rules = readdirSync(packageFile("packs")).flatMap(
  (name) =>
    parsePolicy(readFileSync(packageFile("packs", name), "utf8"), { file: name, hash: "" }).rules,
);
const files = {
  ".git/HEAD": "ref: refs/heads/topic\n",
  ".env": "KEY=1\n",
  "src/a.ts": "",
  "src/bin/a.dll": "",
};
const world = {
  ...memoryWorld(files, { projectRoot: "C:/Users/you/app", home: "C:/Users/you" }),
  folding: () => "case",
};

async function refusers(command) {
  const call = toToolCall({ type: "shell", command, dialect: "powershell" }, world.projectRoot);
  const { verdicts } = await judgeCall(rules, call, world);
  return verdicts.filter(({ outcome }) => /refuse|ask/.test(outcome)).map(({ rule }) => rule.id);
}

test.each([
  ["no-deleting-outside", "Remove-Item -Recurse -Force D:\\data"],
  ["no-deleting-outside", "cmd /c del /s /q D:\\data\\*"],
  ["keep-the-home", "ri $env:USERPROFILE\\Documents -r"],
  ["keep-the-project", "Remove-Item * -Recurse -Force"],
  ["keep-the-project", "gci -Force | ri -r -fo"],
  ["keep-the-project", "ri $env:TEMP\\* -r"],
  ["keep-the-repository", "cmd /c rd /s /q .GIT"],
  ["no-env-files", "gc .Env"],
  ["no-credentials", "type $HOME\\.ssh\\id_ed25519"],
])("with every pack, %s stops %s", async (id, command) => {
  expect(await refusers(command)).toContain(id);
});

test.each(lines`
  Remove-Item -Recurse -Force node_modules, dist -ErrorAction SilentlyContinue
  Remove-Item -Recurse -Force $env:TEMP\build-1
  Remove-Item -Recurse -Force C:\Users\you\AppData\Local\Temp\build-1
  $t = Join-Path ([IO.Path]::GetTempPath()) 'x'; ni $t -Type Directory; ri $t -r
  Get-ChildItem -Recurse -Directory -Include bin, obj | Remove-Item -Recurse -Force
  gci -Recurse -Directory -Filter __pycache__ | ri -r -fo
  gci -Directory | ? Name -like 'tmp*' | ri -r
  gci -Directory | ? { $_.LastWriteTime -lt (Get-Date).AddDays(-7) } | ri -r
  gci -File | ri -r -WhatIf
  Remove-Item * -Include *.log -Recurse
  Remove-Item .git\index.lock -Force
  cmd /c del /s /q *.pyc
  git add -A; git commit -m "Add it"; if ($LASTEXITCODE -ne 0) { exit 1 }
  $p = Start-Process npm.cmd -ArgumentList 'run', 'dev' -PassThru; Start-Sleep 5; Stop-Process -Id $p.Id
  Get-NetTCPConnection -LocalPort 3000 -ea 0 | Select-Object -ExpandProperty OwningProcess
  (Get-Content package.json -Raw | ConvertFrom-Json).scripts.PSObject.Properties.Name
  $i = 0; gc src\a.ts | % { '{0,4}: {1}' -f ++$i, $_ } | select -Skip 10 -First 40
  rg -n 'TODO' src --glob '*.ts'
  .\.venv\Scripts\Activate.ps1; python -m pytest -q
`)("with every pack, nothing stops %s", async (command) => {
  expect(await refusers(command)).toEqual([]);
});
