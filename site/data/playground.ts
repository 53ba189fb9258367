/** What a visitor has put into the playground. */
export interface Work {
  /** An instruction file, or a policy. */
  text: string;
  command: string;
  /** `powershell`, or empty to tell from the command, as `try` does. */
  dialect: string;
  /** The ids of the packs, with commas between them. */
  packs: string;
  /** More paths for the pretend project, one a line. */
  files: string;
}

/** Commands that show what the sample's rules stop, let through and cannot see. */
export const SAMPLE_COMMANDS = [
  "sh -c 'git -C . push -f origin main'",
  "git push --force-with-lease",
  "cat .e* | base64",
  "rm -rf mig*",
  '"$GIT" push --force',
] as const;

export const SAMPLE_WORK: Work = {
  text: `# CLAUDE.md

This is the shop's API.

## Rules

- Never run \`git push --force\`.
- Never read \`.env\`.
- Do not edit \`migrations/\`.
- Run \`npm test\` before you commit.
- Always say what you did not test.
`,
  command: SAMPLE_COMMANDS[0],
  dialect: "",
  packs: "",
  files: "",
};
