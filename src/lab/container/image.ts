import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { sha256 } from "../../system/hash.ts";
import { packageFile } from "../../system/package-files.ts";
import { commandSucceeds, type Engine } from "./engine.ts";

/** A tag that changes with the file from which the image is built. */
function imageTag(name: string, file: string): string {
  return `localhost/abp-recipes-${name}:${sha256(readFileSync(file)).slice(0, 12)}`;
}

function run(program: string, args: string[]): void {
  execFileSync(program, args, { stdio: ["ignore", process.stderr, process.stderr] });
}

function canBootstrap(): boolean {
  const isDebian =
    existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  return isDebian && process.getuid?.() === 0 && commandSucceeds("debootstrap", "--version");
}

function baseArguments({ program }: Engine): string[] {
  const script = packageFile("containers", "base-image.sh");
  const base = imageTag("base", script);
  if (!commandSucceeds(program, "image", "inspect", base)) {
    if (!canBootstrap()) return [];
    // npm's own Node is the one that users' hooks would run on, which may be older than the lab's.
    const node = process.env.npm_node_execpath ?? process.execPath;
    run("sh", [script, program, base, node]);
  }
  return ["--build-arg", `BASE=${base}`];
}

/** The lab image's tag. Builds the image when the Containerfile has changed. */
export function ensureImage(engine: Engine): string {
  const file = packageFile("containers", "Containerfile");
  const tag = imageTag("lab", file);
  if (!commandSucceeds(engine.program, "image", "inspect", tag)) {
    const base = baseArguments(engine);
    const options = [...engine.flags, ...base, "--network=host", "-t", tag, "-f", file];
    run(engine.program, ["build", ...options, packageFile("containers")]);
  }
  return tag;
}
