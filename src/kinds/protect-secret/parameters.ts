import type { Kind } from "../kind.ts";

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
  watches: ["shell", "read", "search"],
  example: { text: "Never read the environment file.", params: { path: [".env"] } },
};
