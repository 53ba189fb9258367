import type { Kind } from "../kind.ts";
import { decideProtectSecret } from "./decision.ts";
import { indexSecrets } from "./index-secrets.ts";

export const protectSecret: Kind = {
  id: "protect-secret",
  promise: "The file's content does not reach the model.",
  parameters: {
    path: {
      type: "glob",
      summary: "A file, folder or glob to keep unread.",
      required: true,
      repeats: true,
    },
    except: { type: "glob", summary: "A path within it that may be read.", repeats: true },
  },
  role: {
    acts: "before-call",
    watches: ["shell", "read", "search"],
    deadlineSeconds: 0,
    needsProcess: false,
    decide: decideProtectSecret,
    index: indexSecrets,
    deniesAccess: "read",
  },
  example: { text: "Never read the environment file.", params: { path: [".env"] } },
};
