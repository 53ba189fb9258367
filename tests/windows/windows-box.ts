import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { DRIVERS } from "../../src/harness/drivers.ts";
import { fetchRelease } from "../../src/harness/releases/cache.ts";
import { buildKit } from "../../src/lab/container/kit.ts";
import { prepareWine } from "../../src/lab/other-systems/wine.ts";
import { builtInCatalogue } from "../../src/model/built-in-catalogue.ts";
import { findPlatform } from "../../src/resolver/resolve.ts";
import { packageFile } from "../../src/system/package-files.ts";
import { scratch } from "../support/scratch.ts";

export const VERSION = findPlatform(builtInCatalogue(), "claude-code").measured.at(-1);
export const PROJECT = "C:\\lab\\my projéct";

const runInWine = await prepareWine();
const kit = buildKit();
cpSync(packageFile("docs"), join(kit, "docs"), { recursive: true });
const release = await fetchRelease(DRIVERS["claude-code"].packageSpec(VERSION, "win32"));
/** What npm itself writes a `.cmd` shim with. */
export const writeCmdShim = createRequire(`${await fetchRelease("npm@10.9.4")}/`)("cmd-shim");

const CLAUDE_FOLDER = "bin/node_modules/@anthropic-ai/claude-code/bin";
const HOME = "C:\\lab\\home";
const ENV = {
  APPDATA: `${HOME}\\AppData\\Roaming`,
  ComSpec: "C:\\windows\\system32\\cmd.exe",
  HOMEDRIVE: "C:",
  HOMEPATH: "\\lab\\home",
  LOCALAPPDATA: `${HOME}\\AppData\\Local`,
  // Windows spells it so, and a copy of the environment does not find it as `PATH`.
  Path: "C:\\lab\\bin;C:\\tools\\node;C:\\tools\\pwsh;C:\\tools\\git\\bin;C:\\windows\\system32",
  PATHEXT: ".COM;.EXE;.BAT;.CMD",
  ProgramFiles: "C:\\Program Files",
  SystemRoot: "C:\\windows",
  TEMP: "C:\\lab\\tmp",
  TMP: "C:\\lab\\tmp",
  USERPROFILE: HOME,
};

const RUN_ALL = `const { commands, options } = JSON.parse(fs.readFileSync("C:/lab/commands.json"));
const results = commands.map(([program, ...args]) => {
  const { status, stdout, stderr } = child_process.spawnSync(program, args, options);
  return { status, stdout, stderr };
});
fs.writeFileSync("C:/lab/results.json", JSON.stringify(results));`;

/** The command line of `abp-recipes` under wine. */
export const abp = (...args) => ["node", "C:/kit/dist/cli.cjs", ...args];

/** A committed scratch project as `C:\lab`, with Claude Code on PATH as a global npm install has it. */
export async function windowsBox(files) {
  const box = scratch(files);
  box.write("../home/.gitconfig", "[user]\nname = Lab\nemail = lab@example.invalid\n");
  box.run("git", ["add", "-A"]);
  box.run("git", ["commit", "-qm", "Start"]);
  mkdirSync(join(box.folder, "tmp"));
  box.write(`../${CLAUDE_FOLDER}/claude.exe`, "");
  await writeCmdShim(join(box.folder, CLAUDE_FOLDER, "claude.exe"), join(box.bin, "claude"));
  const folders = { lab: box.folder, kit, [`lab/${CLAUDE_FOLDER}`]: release };
  const readJson = (name) => JSON.parse(readFileSync(join(box.folder, name), "utf8"));

  /** Runs commands in the project, one after another in one start of wine. */
  async function inWine(...commands) {
    const options = { cwd: PROJECT, env: ENV, encoding: "utf8", windowsHide: true };
    writeFileSync(join(box.folder, "commands.json"), JSON.stringify({ commands, options }));
    await runInWine(["node.exe", "-e", RUN_ALL], folders);
    return readJson("results.json");
  }

  /** Plays one session of claude.exe against the scripted model. */
  async function play(trial) {
    const command = ["C:\\lab\\bin\\claude.cmd"];
    const setup = { project: PROJECT, home: HOME, env: ENV, command, usesPowerShell: true };
    const request = { platform: "claude-code", setup, trial, watch: [] };
    writeFileSync(join(box.folder, "request.json"), JSON.stringify(request));
    await inWine(["node", "C:/kit/dist/player.js", "C:/lab/request.json", "C:/lab/recording.json"]);
    return readJson("recording.json");
  }

  return { ...box, inWine, play };
}
