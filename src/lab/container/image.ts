import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { sha256 } from "../../system/hash.ts";
import { packageFile } from "../../system/package-files.ts";
import { commandSucceeds, type Engine } from "./engine.ts";

const LOCAL_BASE = "localhost/abp-recipes-base";

function run(program: string, args: string[]): void {
  execFileSync(program, args, { stdio: ["ignore", process.stderr, process.stderr] });
}

function canBootstrap(): boolean {
  const isDebian =
    existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  return isDebian && process.getuid?.() === 0 && commandSucceeds("debootstrap", "--version");
}

function baseArguments({ program }: Engine): string[] {
  if (!commandSucceeds(program, "image", "inspect", LOCAL_BASE)) {
    if (!canBootstrap()) return [];
    // npm's own Node is the one that users' hooks would run on, which may be older than the lab's.
    const node = process.env.npm_node_execpath ?? process.execPath;
    run("sh", [packageFile("containers", "base-image.sh"), program, LOCAL_BASE, node]);
  }
  return ["--build-arg", `BASE=${LOCAL_BASE}`];
}

/** The lab image's tag. Builds the image when the Containerfile has changed. */
export function ensureImage(engine: Engine): string {
  const file = packageFile("containers", "Containerfile");
  const digest = sha256(readFileSync(file)).slice(0, 12);
  const tag = `localhost/abp-recipes-lab:${digest}`;
  if (!commandSucceeds(engine.program, "image", "inspect", tag)) {
    const base = baseArguments(engine);
    const options = [...engine.flags, ...base, "--network=host", "-t", tag, "-f", file];
    run(engine.program, ["build", ...options, packageFile("containers")]);
  }
  return tag;
}
