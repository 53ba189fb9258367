/**
 * Warnings for the person and the model when the policy or the CLI has changed since the install.
 */
export const WARNINGS = {
  edited: (name: string): string =>
    `${name} was edited after install. Its new text applies, but the gates still enforce the old rules. A person must run \`abp-recipes install\`.`,
  outgrown: (name: string, installed: number, needed: number): string =>
    `${name} has outgrown its hooks: only ${installed} of its ${needed} parts can be shown. The agent must read the whole file now, and a person must run \`abp-recipes install\`.`,
  unreadable: (name: string, reason: string): string =>
    `${name} ${reason}, so its rules cannot be kept in view. \`abp-recipes restore\` recovers it from a transcript.`,
  olderCli: (running: string, installed: string): string =>
    `This CLI is ${running}, but the rules were installed for ${installed} and some may not hold here. Upgrade it, or run \`abp-recipes doctor\`.`,
};
