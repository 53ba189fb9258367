/** Used to detect misspellings of known tools. An unlisted name is never reported as wrong. */
export const TOOLS =
  "Agent AskUserQuestion Bash BashOutput Edit ExitPlanMode Glob Grep Monitor MultiEdit NotebookEdit PowerShell Read Skill Task TodoWrite WebFetch WebSearch Write".split(
    " ",
  );

/** The known tool whose name differs from this one only in letter case. */
export function toolMiscasedAs(name: string): string | undefined {
  return TOOLS.find((tool) => tool !== name && tool.toLowerCase() === name.toLowerCase());
}
