import type { Kind } from "../kind.ts";
import { decideChangeTogether, watchedFiles } from "./decision.ts";

export const changeTogether: Kind = {
  id: "change-together",
  promise: "A turn that changes `path` also changes `with`.",
  parameters: {
    path: {
      type: "glob",
      summary: "The files whose change calls for it.",
      required: true,
      repeats: true,
    },
    with: {
      type: "glob",
      summary: "What must change too. One of several is enough.",
      required: true,
      repeats: true,
    },
    except: { type: "glob", summary: "A path within `path` that may change alone.", repeats: true },
  },
  role: {
    acts: "on-turn-changes",
    watches: [],
    deadlineSeconds: 0,
    needsProcess: true,
    decide: decideChangeTogether,
    watchedFiles,
  },
  example: {
    text: "A change of the schema comes with a migration.",
    params: { path: ["db/schema.sql"], with: ["db/migrations/"] },
  },
};
