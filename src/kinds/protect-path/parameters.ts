import type { Kind } from "../kind.ts";

export const protectPath: Kind = {
  id: "protect-path",
  promise: "The path is not written, moved or deleted.",
  parameters: {
    path: {
      type: "glob",
      summary: "A file, folder or glob to protect.",
      required: true,
      repeats: true,
    },
    except: { type: "glob", summary: "A path within it that may change.", repeats: true },
  },
  watches: ["shell", "write"],
  example: { text: "Leave applied migrations alone.", params: { path: ["migrations/"] } },
};
