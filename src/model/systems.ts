/** The operating systems that an answer can be for. */
export const SYSTEMS = ["linux", "macos", "windows"] as const;
export type System = (typeof SYSTEMS)[number];

/** Where a result can be from. Wine runs the programs of Windows, and is not Windows. */
export const MEASURED_SYSTEMS = [...SYSTEMS, "wine"] as const;
export type MeasuredSystem = (typeof MEASURED_SYSTEMS)[number];

export const SYSTEM_NAMES: Record<MeasuredSystem, string> = {
  linux: "Linux",
  macos: "macOS",
  windows: "Windows",
  wine: "wine",
};

/** Each system's `process.platform`. */
export const NODE_PLATFORMS: Record<MeasuredSystem, NodeJS.Platform> = {
  linux: "linux",
  macos: "darwin",
  windows: "win32",
  wine: "win32",
};

/** The system for a `process.platform`. Any other runs the CLIs' builds for Linux. */
export function toSystem(platform: NodeJS.Platform): System {
  return SYSTEMS.find((system) => NODE_PLATFORMS[system] === platform) ?? "linux";
}
