/**
 * Gemini CLI, Copilot CLI and Cursor turn a stop hook's refusal into an ordinary prompt. This
 * prefix distinguishes ours from a person's.
 */
export const SEND_BACK_MARK = "Sent back by abp-recipes:\n";
