import { InputError } from "../system/errors.ts";
import { runProgram } from "../system/programs.ts";
import type { Platform } from "./platform.ts";

const TIME_LIMIT_SECONDS = 10;

/** The version of the platform's CLI on PATH (or of `program`), or null when there is none. */
export function detectVersion(platform: Platform, program = platform.program): string | null {
  const { stdout, error } = runProgram(program, ["--version"], {
    stdio: ["ignore", "pipe", "ignore"],
    timeout: TIME_LIMIT_SECONDS * 1000,
    killSignal: "SIGKILL",
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  if (code === "ENOENT") return null;
  if (code !== "ETIMEDOUT" && platform.versionBanner?.test(stdout ?? "") === false) return null;
  const version = stdout?.match(/\d+\.\d+\.\d+/)?.[0];
  if (version) return version;
  const what =
    code === "ETIMEDOUT" ? `gave no answer in ${TIME_LIMIT_SECONDS} s` : "printed no version";
  throw new InputError(
    `"${program} --version" ${what}. Name the version: --${platform.flag} VERSION`,
  );
}
