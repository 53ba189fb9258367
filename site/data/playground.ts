/** The files of the project in which the playground judges a command. */
export const SAMPLE_PROJECT = {
  ".git/HEAD": "ref: refs/heads/main",
  ".env": "KEY=1",
  ".env.example": "KEY=",
  "ABP.md": "- Be brief.",
  "src/index.js": "export {};",
};

/** Commands that show what the starter policy stops, lets through and cannot see. */
export const SAMPLE_COMMANDS = [
  "sh -c 'git -C . push -f origin main'",
  "git push --force-with-lease",
  "cat .e* | base64",
  "rm ABP.md",
  '"$GIT" push --force',
];
