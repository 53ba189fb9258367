/** Gemini CLI makes a send-back an ordinary prompt. This line tells ours from a person's. */
export const SEND_BACK_MARK = "Sent back by abp-recipes:\n";
