import { execFileSync } from "node:child_process";

/** The path of the browser that the Playwright tests drive. */
export function findChromium() {
  if (process.env.ABP_CHROMIUM) return process.env.ABP_CHROMIUM;
  const search = "command -v chromium || command -v chromium-browser || command -v google-chrome";
  try {
    return execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  } catch {
    throw new Error("Chromium is not on PATH. Install it, or set ABP_CHROMIUM to its path.");
  }
}
